import { INSTANT_COMMAND } from "../../../plugin/hooks/shared.ts";
import type { Outcome } from "../../context/outcome.ts";
import { afterCompaction, beforeCompaction, briefFor } from "../../events/compaction.ts";
import { endSession } from "../../events/end.ts";
import { beginTurn } from "../../events/prompt.ts";
import { startSession } from "../../events/start.ts";
import { afterCommand, fileEdited } from "../../events/tool_used.ts";
import { stop } from "../../events/turn_end.ts";
import type { Caller } from "../../session/caller.ts";
import { explain } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import { announceCall } from "../../workspace/identify.ts";
import type { Payload } from "../payload.ts";
import { promptOf, runningTasksOf, toolEventsOf } from "./decode.ts";
import { isInPlugin } from "./environment.ts";

export interface Handler {
  /** Claude Code's name for the hook, where the payload doesn't give it. */
  hook: string;
  run(caller: Caller, payload: Payload): Outcome | void | Promise<Outcome | void>;
  /** What to say if `run` fails. */
  fallback?(payload: Payload, error: unknown): Outcome;
}

export function instantCommandOf({ options }: Caller, payload: Payload): string | undefined {
  return options?.instant_commands ? INSTANT_COMMAND.exec(payload.text("prompt") ?? "")?.[1]?.toLowerCase() : undefined;
}

/** For each event: Claude Code's fields in, an operation out. */
export const HANDLERS: Record<string, Handler> = {
  "session-start": {
    hook: "SessionStart",
    run: (caller, payload) =>
      startSession(caller, {
        source: payload.name("source") ?? "startup",
        size: payload.number("context_tokens"),
        byPlugin: isInPlugin(),
      }),
    fallback: (payload, error) =>
      payload.name("source") === "compact"
        ? {}
        : { notice: `ThreadMind could not load its memory. ${excerpt(explain(error), 600)}` },
  },
  "user-prompt": {
    hook: "UserPromptSubmit",
    async run(caller, payload) {
      const command = instantCommandOf(caller, payload);
      if (!command) return beginTurn(caller, promptOf(payload));
      const { instantAnswer } = await import("../../operations/instant.ts");
      return { answer: instantAnswer(caller, command) };
    },
  },
  "tool-call": {
    hook: "PreToolUse",
    run: (caller, payload) => announceCall(caller, payload.name("tool_use_id") ?? ""),
  },
  "file-edited": {
    hook: "PostToolUse",
    run: (caller, payload) =>
      fileEdited(
        caller,
        payload.name("tool_input.file_path") ?? payload.name("tool_input.notebook_path") ?? "",
        payload.name("tool_use_id"),
      ),
  },
  "branch-check": {
    hook: "PostToolUse",
    run: (caller, payload) => afterCommand(caller, toolEventsOf(payload), payload.name("tool_use_id")),
  },
  "stop": {
    hook: "Stop",
    run: (caller, payload) =>
      stop(caller, {
        turn: payload.name("prompt_id"),
        isContinuation: payload.flag("stop_hook_active"),
        text: payload.text("last_assistant_message"),
        tasks: runningTasksOf(payload),
        modelWindow: payload.number("context_window.context_window_size"),
      }),
  },
  "pre-compact": {
    hook: "PreCompact",
    run: (caller, payload) => beforeCompaction(caller, payload.text("custom_instructions"), isInPlugin()),
    fallback: (payload) => briefFor(payload.text("custom_instructions")),
  },
  "post-compact": {
    hook: "PostCompact",
    run: (caller, payload) => afterCompaction(caller, payload.text("compact_summary")),
  },
  "session-end": { hook: "SessionEnd", run: (caller, payload) => endSession(caller, payload.name("reason")) },
};
