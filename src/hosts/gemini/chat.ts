import type { TranscriptReader } from "../../session/meter.ts";
import { conform, parseJson } from "../../util/json.ts";
import { type Line, linesForwards } from "../../util/lines.ts";
import { reading, type Row, transcriptReader } from "../transcript_reader.ts";

// Gemini CLI calls a transcript a chat. A row is written again, under the same id, whenever it gains something.

const MESSAGE = { id: "", type: "", content: [{ text: "" }], tokens: { input: 0, total: 0 } };
/** A compression writes its summary as the user's message, and then this as the model's. */
const ACKNOWLEDGEMENT = '"type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]';

export const CHATS: TranscriptReader = { ...transcriptReader(chatRow), compactionAfter };

function chatRow(line: Line): Row | undefined {
  const start = "whole" in line ? line.whole : line.head;
  if (isAcknowledgement(line)) return { kind: "compaction" };
  const [, id, type] = /^\{"id":"([^"]*)","timestamp":"[^"]*","type":"(\w+)"/.exec(start) ?? [];
  if (type === "user") return { kind: "user" };
  if (type !== "gemini" || !id) return undefined;
  // Quotes inside strings are escaped, so this matches only the key. It comes before the tools' results.
  const tokens = conform(parseJson(/"tokens":(\{[^}]*\})/.exec(start)?.[1] ?? ""), MESSAGE.tokens);
  if (!tokens.total) return undefined;
  const answer = { id, prompt: tokens.input, size: tokens.total };
  return { kind: "answer", answer, isFinal: !start.includes('"toolCalls":'), source: "" };
}

function compactionAfter(chat: string, offset: number): { summary?: string; offset: number } {
  return reading(chat, (file, size) => {
    let summary: string | undefined;
    let previous: Line | undefined;
    for (const line of linesForwards(file, offset, size)) {
      if (isAcknowledgement(line)) summary = previous && "whole" in previous ? textIn(previous.whole) : "";
      previous = line;
    }
    return { summary, offset: size };
  }) ?? { offset: 0 };
}

function isAcknowledgement(line: Line): boolean {
  return "whole" in line && line.whole.slice(0, 200).includes(ACKNOWLEDGEMENT);
}

function textIn(row: string): string {
  const text = conform(parseJson(row), MESSAGE).content.map(({ text }) => text).join("\n");
  return (/<state_snapshot>(.*)<\/state_snapshot>/s.exec(text)?.[1] ?? text).trim();
}
