import { authorOfItem, withFullDetails } from "../../model/attribution.ts";
import { type Item, withDetails } from "../../model/item.ts";
import { itemsOf, renderSummary, type Summary } from "../../model/summary.ts";
import { addItems, itemsNotIn, mapItems, selectItems } from "../../model/summary_edits.ts";
import type { Thread } from "../../model/thread.ts";
import type { Session } from "../../session/session.ts";
import type { Records } from "../../store/records.ts";
import { historyFolder } from "../../store/history.ts";
import { recordSave, type SaveScope, type ThreadChange } from "../../store/saves.ts";
import type { PersonalWriter } from "../../workspace/personal.ts";
import type { Writer } from "../../workspace/writer.ts";

export interface Written {
  before: Thread;
  after: Thread;
}

/** Records what a save wrote, for `undo`. */
export function makeUndoable(personal: PersonalWriter, session: Session, written: readonly Written[]): void {
  if (!written.length) return;
  const { records, scope } = savesOf(personal, session);
  const { branch, author } = personal.beside.placement;
  const changes = written.map((each) => changeOf(each, personal.beside));
  recordSave(records, scope, { branch, author, changes });
}

/** Where there is no project, the personal store keeps them. */
export function savesOf(personal: PersonalWriter, { caller }: Session): { records: Records; scope: SaveScope } {
  const { workspace } = personal.beside;
  const { store, project } = workspace;
  const { records } = project.isAbsent ? personal.writer.workspace : workspace;
  const name = project.isAbsent ? store.root : historyFolder(store, project.id);
  return { records, scope: { project: name, conversation: caller.session } };
}

export function filesOfSummary({ paths, fingerprints }: Thread): string {
  return JSON.stringify({ paths, fingerprints });
}

function changeOf({ before, after }: Written, { workspace, author }: Writer): ThreadChange {
  const stored = workspace.threads.find(after.id);
  const fresh = new Set(itemsOf(itemsNotIn(after.summary, before.summary)).map(({ key }) => key));
  const credited = (item: Item): Item => stored && fresh.has(item.key) ? withCredit(item, stored, author) : item;
  return {
    thread: before.id,
    before: asMarkdown(mapItems(differing(before.summary, after.summary), (item) => withGuest(item, before))),
    after: asMarkdown(mapItems(differing(after.summary, before.summary), credited)),
    filesBefore: filesOfSummary(before),
    filesAfter: filesOfSummary(after),
  };
}

/** Who added it is in its thread's header, which the record lacks. */
function withGuest(item: Item, thread: Thread): Item {
  return item.addedBy ? withFullDetails(item, thread) : item;
}

/** Saved again before its retraction is committed, an item is still its first author's. Undo has to know it by them. */
function withCredit(item: Item, stored: Thread, saver: string): Item {
  const read = itemsOf(stored.summary).find(({ key }) => key === item.key);
  const author = read && authorOfItem(read, stored);
  return author && author !== saver ? withDetails(item, { ...item.details, author }) : item;
}

function differing(summary: Summary, other: Summary): Summary {
  const same = new Set(itemsOf(other).map(({ key, source }) => key + source));
  return selectItems(summary, ({ key, source }) => !same.has(key + source));
}

function asMarkdown(selection: Summary): string {
  return renderSummary(addItems([], selection, false));
}
