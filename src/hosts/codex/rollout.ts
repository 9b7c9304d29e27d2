import type { TranscriptReader } from "../../session/meter.ts";
import { conform, parseJson } from "../../util/json.ts";
import { type Line, linesBackwards, linesForwards } from "../../util/lines.ts";
import { reading, type Row, transcriptReader } from "../transcript_reader.ts";

// Codex calls a transcript a rollout.

const USAGE = { input_tokens: 0, total_tokens: 0 };
const TOKEN_COUNT = {
  payload: { info: { last_token_usage: USAGE, total_token_usage: USAGE, model_context_window: 0 } },
};
const COMMAND = { payload: { item: { id: "", exit_code: NaN } } };
const HEADER = {
  timestamp: "",
  payload: {
    timestamp: "",
    cwd: "",
    source: "",
    forked_from_id: "",
    history_base: { thread_id: "", end_byte_offset: 0 },
  },
};
/** What a hook asks about was written just before it. */
const RECENT_LINES = 60;

export const ROLLOUTS: TranscriptReader = transcriptReader(rolloutRow);

function rolloutRow(line: Line): Row | undefined {
  if (isOfType(line, "compacted")) return { kind: "compaction" };
  // The count follows what was said, so until it is there the turn isn't measured.
  if (isOfType(line, "response_item")) return { kind: "user" };
  const info = countIn(line);
  // The estimate that follows a compaction has no input.
  if (!info?.last_token_usage.input_tokens) return undefined;
  const { input_tokens: prompt, total_tokens: size } = info.last_token_usage;
  const answer = { id: String(info.total_token_usage.total_tokens), prompt, size };
  return { kind: "answer", answer, isFinal: true, source: "" };
}

export function modelWindowIn(rollout: string): number | undefined {
  return findRecent(rollout, (line) => countIn(line)?.model_context_window || undefined);
}

/** A hook is told a command's output, but not how it ended. */
export function exitCodeIn(rollout: string, call: string): number | undefined {
  return findRecent(rollout, (line) => {
    if (!isOfType(line, "CommandExecution") || !("whole" in line)) return undefined;
    const { id, exit_code } = conform(parseJson(line.whole), COMMAND).payload.item;
    return id === call && Number.isInteger(exit_code) ? exit_code : undefined;
  });
}

/** Empty where the provider compacts, and keeps the summary to itself. */
export function lastSummaryIn(rollout: string): string {
  return findRecent(rollout, (line) => {
    if (!isOfType(line, "compacted")) return undefined;
    const message = /"message":"((?:[^"\\]|\\["\\/bfnrt]|\\u\w{4})*)/.exec("whole" in line ? line.whole : line.head);
    return String(parseJson(`"${message?.[1] ?? ""}"`)).replace(/^Another language model started.*\n/, "");
  }) ?? "";
}

/** Its first row. Undefined until the rollout has been created. */
export function openingOf(rollout: string): typeof HEADER | undefined {
  return reading(rollout, (file, size) => {
    const [first] = linesForwards(file, 0, size);
    return first && conform("whole" in first ? parseJson(first.whole) : {}, HEADER);
  });
}

/** The conversation's own folder, which a command's hook doesn't give if the command ran in another. */
export function folderOf(rollout: string): string | undefined {
  const ofTurn = findRecent(rollout, (line) => {
    return isOfType(line, "turn_context") && "whole" in line
      ? conform(parseJson(line.whole), HEADER).payload.cwd
      : undefined;
  });
  return ofTurn || openingOf(rollout)?.payload.cwd || undefined;
}
function findRecent<T>(rollout: string, find: (line: Line) => T | undefined): T | undefined {
  return reading(rollout, (file, size) => {
    let count = 0;
    for (const line of linesBackwards(file, size)) {
      const found = find(line);
      if (found !== undefined || ++count > RECENT_LINES) return found;
    }
    return undefined;
  });
}

function countIn(line: Line): typeof TOKEN_COUNT.payload.info | undefined {
  if (!isOfType(line, "token_count") || !("whole" in line)) return undefined;
  return conform(parseJson(line.whole), TOKEN_COUNT).payload.info;
}

/** A row's types come before any text of its own. */
function isOfType(line: Line, type: string): boolean {
  return ("whole" in line ? line.whole : line.head).slice(0, 320).includes(`"type":"${type}"`);
}
