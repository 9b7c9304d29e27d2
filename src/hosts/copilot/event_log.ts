// Copilot CLI's transcript is a log of events, the subagents' among them.
import type { HistoryChanges, TranscriptReader } from "../../session/meter.ts";
import { conform, parseJson } from "../../util/json.ts";
import { endsOf, type Line, linesBackwards, linesForwards } from "../../util/lines.ts";
import { delay } from "../../util/time.ts";
import { reading, type Row, transcriptReader } from "../transcript_reader.ts";
import { typedInCopilot } from "./typed.ts";

const EVENT = {
  id: "",
  data: {
    usage: { inputTokens: 0, outputTokens: 0, maxPromptTokens: 0 },
    content: "",
    delivery: "",
    message: "",
    success: false,
    summaryContent: "",
  },
};
const PROMPT = "user.message";
const USAGE = "session.usage_record";
const COMPACTION = "session.compaction_complete";
const REMOVALS = ["session.snapshot_rewind", "session.context_cleared", "session.truncation"];
const FORKED_FROM = /^Forked from [^]*?([\da-f]{8}-[\da-f-]{27})/;
/** The log is written a moment after the events. */
const LAG_MS = 1_000;
const POLL_MS = 10;

export const EVENT_LOGS: TranscriptReader = {
  ...transcriptReader(rowOf),
  awaitAnswer,
  changesAfter,
  endOfTurn,
  wasCompactedSincePrompt,
};

/** The conversation that this one was forked from, if it has had no prompt since. */
export function originalOf(log: string): string | undefined {
  const isFork = (line: Line): boolean => typeOf(line) === "session.info" && endsOf(line).includes('"infoType":"fork"');
  const line = lastLine(log, (each) => typeOf(each) === PROMPT || isFork(each));
  return line && FORKED_FROM.exec(eventOn(line).data.message)?.[1];
}

/** The answer is in the log once the start of this very hook is. */
async function awaitAnswer(log: string): Promise<void> {
  const isStopHook = (line: Line): boolean =>
    typeOf(line).startsWith("hook.") && endsOf(line).includes('"hookType":"agentStop"');
  for (let waited = 0; waited < LAG_MS; waited += POLL_MS) {
    const line = lastLine(log, (each) => isStopHook(each) || needsAnswer(each));
    if (line && typeOf(line) === "hook.start") return;
    await delay(POLL_MS);
  }
}

function wasCompactedSincePrompt(log: string): boolean {
  const isCompaction = (line: Line): boolean => rowOf(line)?.kind === "compaction";
  const couldBringContext = (line: Line): boolean =>
    typeOf(line) === PROMPT && !saidOn(line) && !eventOn(line).data.content.startsWith("tm:");
  const line = lastLine(log, (each) => isCompaction(each) || couldBringContext(each));
  return line !== undefined && isCompaction(line);
}

function lastLine(log: string, isWanted: (line: Line) => boolean): Line | undefined {
  return reading(log, (file, size) => {
    for (const line of linesBackwards(file, size)) if (isWanted(line)) return line;
    return undefined;
  });
}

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
      const said = type === PROMPT && saidOn(line);
      if (said) changes.said = [...changes.said ?? [], said];
      changes.isCut ||= REMOVALS.includes(type);
    }
    return changes;
  }) ?? { offset: 0 };
}

/** Whether the turn goes on after this event. */
function needsAnswer(line: Line): boolean {
  const type = typeOf(line);
  if (type === "assistant.message") return endsOf(line).includes('"toolRequests":[{');
  return type === PROMPT || type === "tool.execution_complete";
}

/** A prompt that was typed while the agent worked fires no hook. */
function saidOn(line: Line): string | undefined {
  const { delivery, content } = eventOn(line).data;
  return delivery === "steering" ? typedInCopilot(content) : undefined;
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
