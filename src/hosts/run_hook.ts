import type { Outcome } from "../context/outcome.ts";
import type { Caller } from "../session/caller.ts";
import { logFailure } from "../store/failures.ts";
import type { Store } from "../store/locate.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, printable } from "../util/text.ts";
import { storeOf } from "../workspace/open.ts";
import { HANDLERS } from "./claude/hooks.ts";
import { Payload } from "./payload.ts";

/**
 * Handles one event, from either way in, and returns what Claude Code should read. It never throws.
 * `base` is the caller as far as the way in knows it; the payload says the rest.
 */
export async function runHook(event: string, fields: Record<string, unknown>, base: Caller): Promise<string> {
  const payload = new Payload(fields);
  const caller = payload.caller(base);
  const handler = Object.hasOwn(HANDLERS, event) ? HANDLERS[event] : undefined;
  try {
    if (!handler) throw new Problem("This version of ThreadMind has no such event.");
    return render(payload.name("hook_event_name") ?? handler.hook, await handler.run(caller, payload) ?? {});
  } catch (error) {
    reportFailure(caller, event, error);
    return handler?.fallback ? render(handler.hook, handler.fallback(payload, error)) : "";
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

function render(hookEventName: string, { context, notice, answer, instructions }: Outcome): string {
  // Before a compaction the host takes the output as it is, and would paste JSON into the summariser's prompt.
  if (instructions) return instructions;
  if (answer) {
    const hookSpecificOutput = { hookEventName, suppressOriginalPrompt: true };
    return JSON.stringify({ decision: "block", reason: printable(answer), hookSpecificOutput });
  }
  if (!context && !notice) return "";
  return JSON.stringify({
    systemMessage: notice && printable(notice),
    hookSpecificOutput: context ? { hookEventName, additionalContext: printable(context) } : undefined,
  });
}
