// Copilot CLI's transcript is a log of events, the subagents' among them.
import type { HistoryChanges, TranscriptReader } from "../../session/meter.ts";
import { conform, parseJson } from "../../util/json.ts";
import { endsOf, type Line, linesBackwards, linesForwards } from "../../util/lines.ts";
import { reading, type Row, transcriptReader } from "../transcript_reader.ts";

const EVENT = {
  id: "",
  data: {
    usage: { inputTokens: 0, outputTokens: 0, maxPromptTokens: 0 },
    content: "",
    success: false,
    summaryContent: "",
  },
};
const USAGE = "session.usage_record";
const COMPACTION = "session.compaction_complete";
const REMOVALS = ["session.snapshot_rewind", "session.context_cleared", "session.truncation"];

export const EVENT_LOGS: TranscriptReader = { ...transcriptReader(rowOf), changesAfter, endOfTurn };

function endOfTurn(log: string): { answer?: string; modelWindow?: number } {
  return reading(log, (file, size) => {
    let answer: string | undefined;
    for (const line of linesBackwards(file, size)) {
      const type = typeOf(line);
      if (needsAnswer(line)) break;
      if (type === "assistant.message") answer ??= eventOn(line).data.content;
      if (type === USAGE) return { answer, modelWindow: eventOn(line).data.usage.maxPromptTokens };
    }
    return { answer };
  }) ?? {};
}

function rowOf(line: Line): Row | undefined {
  const type = typeOf(line);
  if (needsAnswer(line)) return { kind: "user" };
  if (type === COMPACTION) return summaryOn(line) === undefined ? undefined : { kind: "compaction" };
  if (type !== USAGE) return undefined;
  const { id, data: { usage: { inputTokens: prompt, outputTokens } } } = eventOn(line);
  const answer = { id, prompt, size: prompt + outputTokens };
  return prompt ? { kind: "answer", answer, isFinal: true, source: "" } : undefined;
}

function changesAfter(log: string, offset: number): HistoryChanges {
  return reading(log, (file, size) => {
    // A rewind shortens the file. What happened before the first look did so before we gave anything.
    const changes: HistoryChanges = { offset: size, isCut: size < offset && offset > 1 };
    for (const line of offset ? linesForwards(file, offset, size) : []) {
      const type = typeOf(line);
      if (type === COMPACTION) changes.summary = summaryOn(line) ?? changes.summary;
      changes.isCut ||= REMOVALS.includes(type);
    }
    return changes;
  }) ?? { offset: 0 };
}

/** Whether the turn goes on after this event. The log is written a moment late, so a turn's end may not be in it yet. */
function needsAnswer(line: Line): boolean {
  const type = typeOf(line);
  if (type === "assistant.message") return endsOf(line).includes('"toolRequests":[{');
  return type === "user.message" || type === "tool.execution_complete";
}

/** Undefined for a compaction that failed. One whose line is too long to read has not. */
function summaryOn(line: Line): string | undefined {
  const { success, summaryContent } = eventOn(line).data;
  return success || !("whole" in line) ? summaryContent : undefined;
}

/** Empty for a subagent's event. That says so after its data. */
function typeOf(line: Line): string {
  const text = endsOf(line);
  return /"agentId":"[^"]*"[^{}]*\}\s*$/.test(text.slice(-300)) ? "" : /^\{"type":"([\w.]+)"/.exec(text)?.[1] ?? "";
}

function eventOn(line: Line): typeof EVENT {
  return conform("whole" in line ? parseJson(line.whole) : undefined, EVENT);
}
