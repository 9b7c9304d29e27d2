import type { Caller } from "../session/caller.ts";
import { type Conversation, readConversation } from "../session/conversation.ts";
import { lastSeenOf, lifeOf } from "../session/life.ts";
import { readProcess } from "../session/processes.ts";
import { storeOf } from "../workspace/access.ts";
import type { StartEvent } from "./event.ts";

/** For a clear in a process that holds many conversations, asks the host which of them it was. That may take a while. */
export async function withPredecessor(caller: Caller, event: StartEvent): Promise<StartEvent> {
  const { host: { shared }, session = "", transcript = "" } = caller;
  const store = shared && event.cause === "clear" ? storeOf(caller) : undefined;
  const process = store && readProcess(store, caller.pid);
  if (!shared || !store || !process) return event;

  // The end of the one that was cleared may have been reported since.
  const wasThere = (other: Conversation): boolean =>
    !other.isLeft && (lifeOf(store, caller, other) !== "ended" || other.endedAt > (event.begunAt ?? Infinity));
  const candidates = [...process.others, process.session].filter((id) => id !== session)
    .flatMap((id) => readConversation(store, id) ?? []).filter(wasThere)
    .sort((a, b) => lastSeenOf(b) - lastSeenOf(a)).map(({ id }) => id);
  if (!candidates.length) return event;
  return { ...event, predecessor: await shared.clearedAmong(candidates, { id: session, transcript }) };
}
