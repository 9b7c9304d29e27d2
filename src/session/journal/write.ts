import { appendLocal, localPath, safeName, writeLocal } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { entriesOf } from "../../util/files.ts";
import { digest } from "../../util/text.ts";
import type { Conversation } from "../conversation.ts";
import { type Event, extend } from "../handoff/trail.ts";

export const JOURNAL = "journal";
export const ARCHIVE = "archive";
const REMEMBERED = 12;

/** Adds an entry, once for each `id` of the host's. With no id, only an immediate repeat is taken for the same. */
export function writeEntry(store: Store, conversation: Conversation, event: Event, id = ""): void {
  const name = digest(id + JSON.stringify(event));
  if (conversation.journalled.slice(id ? 0 : -1).includes(name)) return;
  const { work } = conversation;
  const now = new Date();
  conversation.journalled = [...conversation.journalled, name].slice(-REMEMBERED);
  work.trail = extend(work.trail, event, now.getTime());
  // A file for each day lets entries expire on time. The line break comes first, to end one that a crash cut short.
  const file = `${JOURNAL}/${now.toISOString().slice(0, 10)}-${safeName(conversation.id)}.jsonl`;
  appendLocal(store, file, `\n${JSON.stringify({ at: now, thread: work.thread, ...event })}`);
}

export function archiveSummary(store: Store, conversation: string, summary: string): void {
  const ending = `-${safeName(conversation)}-${digest(summary)}.md`;
  if (entriesOf(localPath(store, ARCHIVE)).some(({ name }) => name.endsWith(ending))) return;
  writeLocal(store, `${ARCHIVE}/${Date.now()}${ending}`, summary);
}
