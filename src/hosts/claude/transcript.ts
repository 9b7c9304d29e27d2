import type { TranscriptReader } from "../../session/meter.ts";
import { isRecord, parseJson } from "../../util/json.ts";
import { endsOf, type Line } from "../../util/lines.ts";
import { type Row, transcriptReader } from "../transcript_reader.ts";

export const TRANSCRIPTS: TranscriptReader = transcriptReader(rowOf);

const MATTERS = /"type": ?"(?:assistant|user)"|"compact_boundary"/;

/** Undefined for bookkeeping, a subagent's row, an API error, and a line that is still being written. */
function rowOf(line: Line): Row | undefined {
  const source = endsOf(line);
  if (!MATTERS.test(source)) return undefined;
  const row = "whole" in line ? parseJson(source) : sketchOf(line.head, line.tail);
  if (!isRecord(row) || row.isSidechain) return undefined;
  if (row.subtype === "compact_boundary") return { kind: "compaction" };
  if (row.type === "user") return { kind: "user" };
  const { message } = row;
  if (row.type !== "assistant" || !isRecord(message) || message.model === "<synthetic>") return undefined;

  const usage = usageOf(message.usage);
  if (!usage) return undefined;
  const block = Array.isArray(message.content) ? message.content.at(-1) : undefined;
  return {
    kind: "answer",
    answer: { id: String(message.id ?? row.uuid ?? usage.size).slice(0, 100), ...usage },
    isFinal: message.stop_reason !== "tool_use" && block?.type !== "tool_use",
    text: typeof block?.text === "string" ? block.text : undefined,
    source,
  };
}

/** With an advisor the top level sums several requests, and the last `message` among them is the conversation's size. */
export function usageOf(value: unknown): { prompt: number; size: number } | undefined {
  if (!isRecord(value)) return undefined;
  const iterations = Array.isArray(value.iterations) ? value.iterations.filter(isRecord) : [];
  const usage = iterations.findLast(({ type }) => type === "message") ?? value;
  const tokens = (key: string): number => {
    const count = usage[`${key}_tokens`];
    return typeof count === "number" && count > 0 && count < 1e9 ? count : 0;
  };
  const prompt = tokens("input") + tokens("cache_creation_input") + tokens("cache_read_input");
  return prompt ? { prompt, size: prompt + tokens("output") } : undefined;
}

/** What can be told of a very long row from its ends. Quotes inside strings are escaped, so these match only keys. */
function sketchOf(head: string, tail: string): unknown {
  const ends = head + tail;
  const at = ends.lastIndexOf('"usage":');
  const isAnswer = /"type": ?"assistant"/.test(ends) && !/"role": ?"user"/.test(head);
  if (!isAnswer || at < 0 || !tail.trimEnd().endsWith("}")) return undefined;
  let usage: unknown;
  for (let end = at; !usage && (end = ends.indexOf("}", end + 1)) > 0;) usage = parseJson(ends.slice(at + 8, end + 1));
  const field = (key: string): string | undefined => new RegExp(`"${key}": ?"([^"]*)"`).exec(ends)?.[1];
  const message = { id: field("id"), model: field("model"), stop_reason: field("stop_reason"), usage };
  return { type: "assistant", isSidechain: /"isSidechain": ?true/.test(ends), message };
}
