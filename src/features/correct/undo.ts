import { commitsOf } from "../../git/refs.ts";
import { withFullDetails } from "../../model/attribution.ts";
import { isInherited } from "../../markdown/sections.ts";
import { isId } from "../../model/ids.ts";
import type { Item } from "../../model/item.ts";
import { itemsOf, parseSummary, type Summary } from "../../model/summary.ts";
import { addItems, itemsNotIn, mapItems, removeItems, selectItems } from "../../model/summary_edits.ts";
import type { Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { hasPersonalStore } from "../../store/personal/folder.ts";
import { forgetSave, lastSave, type ThreadChange } from "../../store/saves.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, joinLines, listWithin } from "../../util/text.ts";
import { filesOfSummary, savesOf } from "../save/undoable.ts";
import { correcting, type Correction, quoted } from "./correcting.ts";

interface Undone {
  thread: string;
  removed: Item[];
  kept: Item[];
  restored: Item[];
  isChanged: boolean;
}

/** Takes back a conversation's last save or, for a terminal, the clone's. Whatever was saved since stays. */
export function undo(caller: Caller): Promise<string> {
  return correcting(caller, (correction) => {
    const { personal, session } = correction;
    const { records, scope } = savesOf(personal, session);
    const save = lastSave(records.store, scope);
    if (!save) throw new Problem(`There is no save ${caller.session ? "of this conversation's " : ""}to undo.`);

    const results = save.changes.map((change) => undoIn(correction, change));
    const { placement, workspace: { store: { repo } } } = personal.beside;
    const isElsewhere = repo && save.branch && save.branch !== placement.branch &&
      commitsOf(repo, [`refs/heads/${save.branch}`])[0];
    // Its personal part is the same on every branch, but half an undo would be a surprise. Throwing puts that back.
    if (isElsewhere && results.some(({ isChanged }) => !isChanged)) {
      throw new Problem(
        `The last save is on branch ${excerpt(save.branch)}. Nothing was changed.`,
        "Switch to it first.",
      );
    }
    forgetSave(records, save.name);
    const kept = listed("Kept, since it has been saved again", results, "kept");
    if (!results.some(({ isChanged }) => isChanged)) {
      return kept || "Nothing is left of the last save, so nothing was changed.";
    }
    return joinLines(
      "Undid the last save.",
      listed("Taken out", results, "removed"),
      listed("Put back", results, "restored"),
      kept,
      ...correction.revivals(),
    );
  }, { needsProject: !hasPersonalStore() });
}

function undoIn(correction: Correction, change: ThreadChange): Undone {
  const { workspace, author } = correction.personal.beside;
  const undone: Undone = { thread: change.thread, removed: [], kept: [], restored: [], isChanged: false };
  if (isId(change.thread) && !workspace.threads.find(change.thread)) return undone;
  const [before, after] = [parseSummary(change.before, false), parseSummary(change.after, false)];

  const reverse = (thread: Thread): Thread => {
    const mayRestore = thread.id === change.thread;
    const own = isId(thread.id) && author !== thread.author;
    const earlier = own ? mapItems(before, (item) => withFullDetails(item, thread)) : before;
    const summary = reversed(thread.summary, earlier, after, mayRestore);
    if (mayRestore) undone.removed = itemsOf(itemsNotIn(thread.summary, summary));
    if (mayRestore) undone.restored = itemsOf(itemsNotIn(summary, thread.summary));
    if (mayRestore) undone.kept = savedAgain(thread.summary, itemsOf(itemsNotIn(after, before)));
    const files = filesOfSummary(thread) === change.filesAfter ? JSON.parse(change.filesBefore) : {};
    return { ...thread, ...files, summary };
  };
  // A merge has copied its items to the thread above.
  const heir = workspace.catalog.find(change.thread)?.mergedInto;
  undone.isChanged = correction.change(change.thread, reverse) !== undefined;
  if (heir && undone.removed.length) correction.change(heir, reverse);
  return undone;
}

/** A summary without a change that turned some items into others, as far as nothing has changed those since. */
function reversed(summary: Summary, before: Summary, after: Summary, mayRestore: boolean): Summary {
  const present = new Set(itemsOf(summary).map(({ key }) => key));
  const added = itemsOf(itemsNotIn(after, before));
  const earlier = new Map(itemsOf(before).map((item) => [item.key, item]));
  const isRestated = (item: Item): boolean =>
    earlier.has(item.key) && itemsOf(after).some(({ key, source }) => key === item.key && source === item.source);
  // Where a later status has replaced this one, the one before it would be out of date twice over.
  const wasOvertaken = (section: string): boolean =>
    !isInherited(section) && added.some((item) => item.section === section && !present.has(item.key));
  const lost = selectItems(itemsNotIn(before, after), ({ section }) => mayRestore && !wasOvertaken(section));

  const unchanged = mapItems(summary, (item) => {
    if (!isRestated(item)) return item;
    const { source, details } = earlier.get(item.key)!;
    return { ...item, source, details };
  });
  const kept = savedAgain(summary, added);
  const isAmong = (items: readonly Item[], item: Item): boolean => items.some(({ key }) => key === item.key);
  return removeItems(addItems(unchanged, lost), (item) => isAmong(added, item) && !isAmong(kept, item));
}

/** Those of a save's items to which a later save has given a check, files, an end or something to replace. */
function savedAgain(summary: Summary, added: readonly Item[]): Item[] {
  const stated = ({ details: { check, paths, until, supersedes } = {} }: Item): string =>
    JSON.stringify([check, paths, until, supersedes]);
  return itemsOf(summary).filter((item) => added.some((own) => own.key === item.key && stated(own) !== stated(item)));
}

function listed(label: string, results: readonly Undone[], what: "removed" | "restored" | "kept"): string {
  const lines = results.flatMap(({ thread, [what]: items }) =>
    items.map((item) => `${label}: ${quoted(item)}${isId(thread) ? "" : " (yours)"}`)
  );
  return listWithin(lines, 1_000, "\n");
}
