import { type Caller, directoriesOf } from "../session/caller.ts";
import { allConversations, writeConversation } from "../session/conversation.ts";
import { HANDOFFS } from "../session/handoff/listings.ts";
import { NO_TRAIL } from "../session/handoff/trail.ts";
import { ARCHIVE, JOURNAL } from "../session/journal/write.ts";
import { localPath } from "../store/local.ts";
import { storeFor } from "../store/locate.ts";
import { localFiles } from "../store/retention.ts";
import { entriesOf, removeIfPresent } from "../util/files.ts";
import { plural } from "../util/text.ts";
import { underLock } from "../workspace/open.ts";

/** Erases the private records, even of a project that has been deleted. Conversations keep their threads. */
export function forget(caller: Caller, { keepHistory = false }): string {
  const store = storeFor(directoriesOf(caller)[0]!);
  if (!entriesOf(store.local).length) return "There are no local records here.";
  return underLock(store, "write", () => {
    const folders = [JOURNAL, ARCHIVE, ...keepHistory ? [] : ["history"]].map((name) => localPath(store, name));
    const count = folders.flatMap(localFiles).length;
    for (const name of [HANDOFFS, "cache", "failures.log", "conversations/.threadmind.tmp"]) {
      removeIfPresent(localPath(store, name));
    }
    folders.forEach(removeIfPresent);
    for (const conversation of allConversations(store)) {
      for (const work of [conversation.work, ...conversation.parked]) {
        Object.assign(work, { trail: NO_TRAIL, listedAt: "", edited: [] });
      }
      writeConversation(store, conversation, { erasesPast: true });
    }
    return `Erased the journal, hand-offs, archive${keepHistory ? "" : " and history"} (${plural(count, "file")}). ` +
      "The threads are untouched.";
  });
}
