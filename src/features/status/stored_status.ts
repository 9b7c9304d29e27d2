// The status line is drawn after every message, so the little that it needs of the memory is stored by itself.
import type { ThreadFacts } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { placeKey } from "../../session/place.ts";
import { Session } from "../../session/session.ts";
import { readCache, writeCache } from "../../store/cache.ts";
import type { Store } from "../../store/locate.ts";
import { cacheOnlyRecords } from "../../store/records.ts";
import { areAsStamped, type Watched } from "../../store/stamp.ts";
import { digest } from "../../util/text.ts";
import { type ConversationStatus, statusOf, type Usage } from "./status.ts";

export interface ActiveThread {
  thread: ThreadFacts;
  watched: Watched[];
}

/** Undefined if the conversation has moved, has something to record, or its thread may have changed. */
export function storedStatus(store: Store, caller: Caller, usage: Usage): ConversationStatus | undefined {
  const session = new Session(caller, cacheOnlyRecords(store));
  const { name, stamp } = cacheOf(session);
  const stored = readCache<ActiveThread>(session.records, name, stamp);
  if (!stored?.watched.every((each) => areAsStamped(each.paths, each))) return undefined;
  const status = statusOf(session, stored.thread, usage);
  return session.hasChanged ? undefined : status;
}

export function storeActiveThread(session: Session, active: ActiveThread): void {
  const { name, stamp } = cacheOf(session);
  writeCache(session.records, name, stamp, active);
}

function cacheOf({ store: { dir, checkout, here, repo }, state }: Session): { name: string; stamp: string } {
  return {
    name: `status-${digest(`${dir} ${placeKey(state)}`)}`,
    stamp: [checkout, here?.branch, repo?.branch, repo?.midway].join("\n"),
  };
}
