import type { AgentEvent, Reply } from "../events/event.ts";
import { replyToFailure } from "../events/failure.ts";
import { withWaitingNotices } from "../events/waiting_notices.ts";
import type { Caller } from "../session/caller.ts";
import type { Budget } from "../util/budget.ts";
import { NotStored } from "../workspace/overview.ts";
import { isDisabled } from "./disabled.ts";
import { reportFailure } from "./failure.ts";
import type { Host } from "./host.ts";
import type { Payload } from "./payload.ts";

/** `budget` is how much context the host takes with this event. Undefined leaves the event to another handler. */
export type Handler = (
  caller: Caller,
  event: AgentEvent,
  budget: Budget | undefined,
) => Reply | undefined | Promise<Reply>;

/**
 * Handles one hook, from either way in, and returns what the host should read; undefined if it needs another handler.
 * It never throws. `base` is the caller as far as the way in knows it; the payload says the rest.
 */
export async function runHook(
  handle: Handler,
  host: Host,
  hook: string,
  payload: Payload,
  base: Caller,
): Promise<string | undefined> {
  if (isDisabled()) return "";
  let caller = base;
  let event: AgentEvent | undefined;
  try {
    ({ caller, event } = host.decode(hook, payload, { ...base, isHooked: true }));
    const reply = event ? await handle(caller, event, event.takesNoContext ? undefined : host.budget) : {};
    return reply && host.encode(hook, payload, event ? withWaitingNotices(caller, event, reply) : reply);
  } catch (error) {
    if (error instanceof NotStored) return undefined;
    reportFailure(caller, hook, error);
    return event ? host.encode(hook, payload, replyToFailure(event, error)) : "";
  }
}
