import type { AgentEvent } from "../events/event.ts";
import { replyToFailure } from "../events/failure.ts";
import { handleEvent } from "../events/handle.ts";
import type { Caller } from "../session/caller.ts";
import { isDisabled } from "./disabled.ts";
import { reportFailure } from "./failure.ts";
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
