import type { AgentEvent } from "../events/event.ts";
import { handleEvent, replyToFailure } from "../events/handle.ts";
import type { Caller } from "../session/caller.ts";
import { logFailure } from "../store/failures.ts";
import type { Store } from "../store/locate.ts";
import { excerpt } from "../util/text.ts";
import { storeOf } from "../workspace/access.ts";
import { isDisabled } from "./disabled.ts";
import type { Host } from "./host.ts";
import type { Payload } from "./payload.ts";

/**
 * Handles one hook, from either way in, and returns what the host should read. It never throws.
 * `base` is the caller as far as the way in knows it; the payload says the rest.
 */
export async function runHook(host: Host, hook: string, payload: Payload, base: Caller): Promise<string> {
  if (isDisabled()) return "";
  let caller = base;
  let event: AgentEvent | undefined;
  try {
    ({ caller, event } = host.decode(hook, payload, { ...base, isHooked: true }));
    return host.encode(hook, payload, event ? await handleEvent(caller, event, host.contextBudget(event)) : {});
  } catch (error) {
    reportFailure(caller, hook, error);
    return event ? host.encode(hook, payload, replyToFailure(event, error)) : "";
  }
}

export function reportFailure(caller: Caller, hook: string, error: unknown): void {
  let store: Store | undefined;
  try {
    store = storeOf(caller);
  } catch {
    // Finding the store may be the very thing that failed.
  }
  logFailure(store, `hook ${excerpt(hook, 40)}`, error);
}
