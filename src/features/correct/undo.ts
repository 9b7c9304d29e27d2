import { basename } from "pathe";
import { commitsOf } from "../../git/refs.ts";
import { filesInCommit } from "../../git/tracking.ts";
import { isId } from "../../model/ids.ts";
import type { Item } from "../../model/item.ts";
import { itemsOf } from "../../model/summary.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
import type { Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { noteNamed } from "../../store/notes.ts";
import { hasPersonalStore } from "../../store/personal/folder.ts";
import { forgetSave, lastSave, type SaveRecord } from "../../store/saves.ts";
import { isSameState } from "../../store/thread_file.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, joinLines, listWithin } from "../../util/text.ts";
import type { Writer } from "../../workspace/writer.ts";
import { savesOf } from "../save/undoable.ts";
import { correcting, type Correction, quoted } from "./correcting.ts";
import { isAmong, Reversal } from "./reversal.ts";

const LABELS = {
  removed: "Taken out",
  restored: "Put back",
  kept: "Kept, since another save has it too",
  barred: "Not put back, since another retraction stands",
};

interface Undone extends Record<keyof typeof LABELS, Item[]> {
  thread: string;
  isChanged: boolean;
}

/** Takes back a conversation's last save or, for a terminal, the clone's. Whatever else was saved stays. */
export function undo(caller: Caller): Promise<string> {
  return correcting(caller, (correction) => {
    const { personal, session } = correction;
    const { records, scope } = savesOf(personal, session);
    const save = lastSave(records.store, scope);
    if (!save) throw new Problem(`There is no save ${caller.session ? "of this conversation's " : ""}to undo.`);

    const writer = personal.beside;
    const tip = tipOfOtherBranch(writer, save);
    if (tip && hasNotesToBring(writer, save, tip)) throw onOtherBranch(save);
    const results = save.changes.map((change) =>
      undoIn(correction, new Reversal(change, save.author || writer.author, writer.author))
    );
    // Its personal part is the same on every branch, but half an undo would be a surprise. Throwing puts that back.
    if (tip && results.some(({ isChanged }) => !isChanged)) throw onOtherBranch(save);
    forgetSave(records, save.name);

    const lines = joinLines(
      ...(["removed", "restored", "kept", "barred"] as const).map((label) => listed(results, label)),
    );
    if (!lines && !results.some(({ isChanged }) => isChanged)) {
      return "Nothing is left of the last save, so nothing was changed.";
    }
    const what = save.changes.every(({ before, after }) => before && !after) ? "retraction" : "save";
    return joinLines(`Undid the last ${what}.`, lines, ...correction.revivals());
  }, { needsProject: !hasPersonalStore() });
}

/** Undefined if the save was made on this branch, or on one that is gone. */
function tipOfOtherBranch(
  { placement, workspace: { store: { repo } } }: Writer,
  { branch }: SaveRecord,
): string | undefined {
  return repo && branch && branch !== placement.branch ? commitsOf(repo, [`refs/heads/${branch}`])[0] : undefined;
}

/** If so, the save may be in one of them, and the same words here are someone else's doing. */
function hasNotesToBring({ workspace: { store, threads } }: Writer, { changes }: SaveRecord, tip: string): boolean {
  const paths = filesInCommit(store.repo!, tip, threads.notes.dir) ?? [];
  return [...paths].flatMap((path) => noteNamed(basename(path)) ?? [])
    .filter(({ thread }) => changes.some((change) => change.thread === thread))
    .some(({ thread, id }) => !threads.hasHadNote(thread, id));
}

function onOtherBranch({ branch }: SaveRecord): Problem {
  return new Problem(`The last save is on branch ${excerpt(branch)}. Nothing was changed.`, "Switch to it first.");
}

function undoIn(correction: Correction, reversal: Reversal): Undone {
  const { workspace } = correction.personal.beside;
  const id = reversal.change.thread;
  if (isId(id) && !workspace.threads.find(id)) {
    return { thread: id, removed: [], restored: [], kept: [], barred: [], isChanged: false };
  }
  const reverse = (thread: Thread): Thread => {
    const merged = workspace.catalog.threads.filter((other) => other.mergedInto === thread.id && other.id !== id);
    return reversal.of(thread, merged.flatMap((other) => workspace.threads.find(other.id) ?? []));
  };

  const before = correction.read(id);
  correction.change(id, reverse, reversal.undoes);
  const after = correction.read(id);
  const removed = itemsOf(itemsNotIn(before.summary, after.summary));
  // A merge has copied its items to the thread above.
  const heir = removed.length ? workspace.catalog.find(id)?.mergedInto : undefined;
  if (heir) correction.change(heir, reverse, reversal.undoes);

  const left = [...itemsOf(after.summary), ...heir ? itemsOf(correction.read(heir).summary) : []];
  return {
    thread: id,
    removed: removed.filter((item) => !isAmong(left, item)),
    restored: itemsOf(itemsNotIn(after.summary, before.summary)),
    kept: reversal.added.filter((item) => isAmong(left, item)),
    barred: itemsOf(itemsNotIn(reversal.lostFrom(before), after.summary)),
    isChanged: !isSameState(before, after),
  };
}

function listed(results: readonly Undone[], what: keyof typeof LABELS): string {
  const lines = results.flatMap(({ thread, [what]: items }) =>
    items.map((item) => `${LABELS[what]}: ${quoted(item)}${isId(thread) ? "" : " (yours)"}`)
  );
  return listWithin(lines, 1_000, "\n");
}
