import type { ConversationStatus, Usage } from "../../features/status/status.ts";
import type { Caller } from "../../session/caller.ts";
import { ago, amount } from "../../util/quantities.ts";
import { clip, oneLine, printable } from "../../util/text.ts";
import type { StatusLine } from "../host.ts";
import type { Payload } from "../payload.ts";
import { callerOf } from "./decode.ts";
import { usageOf } from "./transcript.ts";
import { inferWindow } from "./window.ts";

export const STATUS_LINE: StatusLine = { read, draw: drawStatus };

function read(base: Caller, payload: Payload): { caller: Caller; usage: Usage } {
  const total = payload.number("context_window.total_input_tokens");
  const current = payload.value("context_window.current_usage");
  const { prompt = 0, size } = (current === undefined && total ? { prompt: total, size: total } : usageOf(current)) ??
    {};
  const model = payload.number("context_window.context_window_size");
  const percent = payload.number("context_window.used_percentage") ?? 0;
  const window: Usage["window"] = (known) => {
    return { model, inferred: inferWindow({ ...known, model: model || known.model }, prompt, percent) };
  };
  return { caller: callerOf(payload, base), usage: { prompt, size, isCommand: true, window } };
}

/** In a narrow terminal the count of recalls goes first, then the branch, the last save and the window, and the unsaved work last. */
export function drawStatus(facts: ConversationStatus, columns: number, now: number): string {
  const { thread, status, branch, savedAt, unsaved, isOverdue, percent, recalled } = facts;
  const age = savedAt === null ? undefined : ago(savedAt, now);
  const parts = [
    `🧵 ${thread}${status === "active" ? "" : ` [${status}]`}`,
    branch && printable(oneLine(branch)),
    savedAt === null ? "no summary yet" : age && `saved ${age}`,
    unsaved >= 1_000 && `${isOverdue ? "⚠ " : ""}~${amount(unsaved)} unsaved`,
    percent !== undefined && `ctx ${percent}%`,
    recalled > 0 && `${recalled} recalled`,
  ];
  for (const next of [5, 1, 2, 4, 3]) {
    const line = parts.filter(Boolean).join(" · ");
    if (widthOf(line) <= columns) return line;
    parts[next] = false;
  }
  return columns < 3 ? "" : clip(String(parts[0]), columns);
}

/** Errs on the wide side. A full width table would take longer to load than all the rest of the status line. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u1100-\u115f\u2600-\ud7a3\uf900-\uffe6]/g)?.length ?? 0);
}
