import { CHECKS } from "../../checks/stored_triggers.ts";
import { type Caller, directoriesOf } from "../../session/caller.ts";
import { allConversations, conversationFile, recordOf } from "../../session/conversation.ts";
import { DELIVERED } from "../../session/delivered.ts";
import { HANDOFFS } from "../../session/handoff/listings.ts";
import { ARCHIVE } from "../../session/journal/archive.ts";
import { JOURNAL } from "../../session/journal/entries.ts";
import { freshWork, type Work } from "../../session/work.ts";
import { localPath, writeLocal } from "../../store/local.ts";
import { findStore, storeFor } from "../../store/locate.ts";
import { localFiles } from "../../store/retention.ts";
import { SAVES } from "../../store/saves.ts";
import { entriesOf, removeIfPresent } from "../../util/files.ts";
import { plural } from "../../util/text.ts";
import { underLock } from "../../workspace/access.ts";

/** Erases the private records, even of a project that has been deleted. Conversations keep their threads. */
export function forget(caller: Caller, { keepHistory = false }): string {
  const store = findStore(directoriesOf(caller)) ?? storeFor(directoriesOf(caller)[0]!);
  if (!entriesOf(store.local).length) return "There are no local records here.";
  return underLock(store, "write", () => {
    const folders = [JOURNAL, ARCHIVE, CHECKS, ...keepHistory ? [] : ["history", SAVES]].map((name) =>
      localPath(store, name)
    );
    const count = folders.flatMap(localFiles).length;
    for (const name of [HANDOFFS, "cache", "failures.log", "conversations/.threadmind.tmp"]) {
      removeIfPresent(localPath(store, name));
    }
    folders.forEach(removeIfPresent);
    for (const { path } of localFiles(localPath(store, DELIVERED))) if (!path.endsWith(".jsonl")) removeIfPresent(path);
    for (const conversation of allConversations(store)) {
      const erased = ({ thread, tokens, remindedAt }: Work): Work => ({
        ...freshWork(thread, caller.clock()),
        tokens,
        remindedAt,
      });
      const { work, parked } = conversation;
      const record = recordOf({
        ...conversation,
        work: erased(work),
        parked: parked.map(erased),
        finished: { ...conversation.finished, work: erased(conversation.finished.work) },
        tasks: [],
        notices: [],
        carries: [],
        offered: [],
        taskItems: "",
        offeredItems: "",
        offeredFiles: [],
      });
      // Replaced, not appended to: its earlier lines have what is being erased.
      writeLocal(store, conversationFile(conversation.id), JSON.stringify(record));
    }
    return `Erased the journal, hand-offs, archive${keepHistory ? "" : " and history"} (${plural(count, "file")}). ` +
      "The threads are untouched.";
  });
}
