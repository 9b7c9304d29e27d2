import { announceCall } from "../actions/identify.ts";
import { storeOf } from "../actions/scope.ts";
import { type Outcome, startSession } from "../actions/session_start.ts";
import { explain, Problem } from "../memory/problem.ts";
import { excerpt, printable } from "../memory/text.ts";
import type { Caller } from "../session/caller.ts";
import { logFailure } from "../store/failures.ts";
import type { Store } from "../store/locate.ts";
import { Payload } from "./payload.ts";

interface Handler {
  /** Claude Code's name for the hook, where the payload doesn't give it. */
  hook: string;
  run(caller: Caller, payload: Payload): Outcome | void | Promise<Outcome | void>;
}

const HANDLERS: Record<string, Handler> = {
  "session-start": {
    hook: "SessionStart",
    run: (caller, payload) => startSession(caller, payload.name("source") ?? "startup"),
  },
  "tool-call": {
    hook: "PreToolUse",
    run: (caller, payload) => announceCall(caller, payload.name("tool_use_id") ?? ""),
  },
};

/**
 * Handles one event, from either way in, and returns what Claude Code should read. It never throws.
 * `base` is the caller as far as the way in knows it; the payload says the rest.
 */
export async function runHook(event: string, fields: Record<string, unknown>, base: Caller): Promise<string> {
  const payload = new Payload(fields);
  const caller: Caller = {
    ...base,
    session: payload.name("session_id") ?? base.session,
    agent: payload.name("agent_id"),
    cwd: payload.name("cwd"),
  };
  const handler = Object.hasOwn(HANDLERS, event) ? HANDLERS[event] : undefined;
  try {
    if (!handler) throw new Problem("This version of ThreadMind has no such event.");
    return render(handler.hook, await handler.run(caller, payload) ?? {});
  } catch (error) {
    reportFailure(caller, event, error);
    if (event !== "session-start") return "";
    return render("SessionStart", { notice: `ThreadMind could not load its memory. ${excerpt(explain(error), 600)}` });
  }
}

export function reportFailure(caller: Caller, event: string, error: unknown): void {
  let store: Store | undefined;
  try {
    store = storeOf(caller);
  } catch {
    // Finding the store may be the very thing that failed.
  }
  logFailure(store, `hook ${excerpt(event, 40)}`, error);
}

function render(hookEventName: string, { context, notice }: Outcome): string {
  if (!context && !notice) return "";
  return JSON.stringify({
    systemMessage: notice && printable(notice),
    hookSpecificOutput: context ? { hookEventName, additionalContext: printable(context) } : undefined,
  });
}
