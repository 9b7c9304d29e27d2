import { commonText } from "../../git/content.ts";
import { branchNames, isOnTrunk } from "../../git/refs.ts";
import { gitRefusal } from "../../git/refusal.ts";
import { addedOnOtherBranches } from "../../git/tracking.ts";
import { conflictLine, sidesOf } from "../../markdown/conflict.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
import { owns } from "../../model/team.ts";
import type { Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { authorOf } from "../../store/author.ts";
import { readRaw } from "../../store/files.ts";
import { shownPath } from "../../store/locate.ts";
import { noteNamed } from "../../store/notes.ts";
import { parseThread } from "../../store/thread_file.ts";
import type { Threads } from "../../store/threads.ts";
import { excerpt, joinLines, plural } from "../../util/text.ts";
import type { Catalog } from "../../view/catalog.ts";
import { requireStore } from "../../workspace/access.ts";
import { inProject } from "../../workspace/open.ts";
import { Placement } from "../../workspace/placement.ts";
import { writing } from "../../workspace/writer.ts";
import { mergeAll } from "../threads/merge.ts";
import { reconcile } from "./reconcile.ts";

const LEAST_BATCH = 50;
const MOST_BATCHES = 10;

export interface Plan {
  resolve: { thread: string; file: string; retracted: string[] }[];
  fold: { thread: string; notes: number; deletes: boolean }[];
  /** Notes that have to wait, and why. */
  leave: { thread: string; notes: number; reason: string }[];
  /** Unmerged threads whose branch is gone, children first. Merging one that has landed only makes that permanent. */
  mergeable: { thread: string; branch: string; hasLanded: boolean }[];
}

/** `isTrunk` says to treat this branch as the trunk, for a tidy that goes there by pull request. */
export async function planTidy(caller: Caller, isTrunk = false): Promise<Plan> {
  const store = requireStore(caller);
  const refusal = store.repo && gitRefusal(store.repo);
  if (refusal) throw refusal;
  const author = await authorOf(store);
  return inProject(caller, ({ threads, catalog }) => survey(new Placement(threads, author), catalog, isTrunk).plan);
}

/** Resolves conflicts and folds notes. No reader's view changes by the folding. */
export function tidy(caller: Caller, isTrunk = false): Promise<string> {
  return writing(caller, (writer) => {
    const { plan, files } = survey(writer.placement, writer.workspace.catalog, isTrunk);
    for (const file of files) writer.putFile(file);
    const notes = plan.fold.reduce((sum, { notes }) => sum + notes, 0);
    return joinLines(
      ...plan.resolve.map(({ file }) => `Resolved ${file}. \`git add\` it to tell git.`),
      notes && `Folded ${plural(notes, "note")} into ${plural(plan.fold.length, "thread")}. Commit the change.`,
    );
  });
}

/** Merges threads without making a parent the active one. Between batches, hooks get their turn at the lock. */
export async function* mergeQuietly(
  caller: Caller,
  ids: readonly string[],
): AsyncGenerator<{ text: string; done: number }> {
  // Each batch rewrites the parent, so their number must not grow with the threads'.
  const size = Math.max(LEAST_BATCH, Math.ceil(ids.length / MOST_BATCHES));
  for (let done = 0; done < ids.length;) {
    const batch = ids.slice(done, done + size);
    const text = await writing(caller, (writer, session) => joinLines(...mergeAll(writer, session, batch)));
    done += batch.length;
    yield { text, done };
  }
}

function survey(placement: Placement, catalog: Catalog, asTrunk: boolean): { plan: Plan; files: Thread[] } {
  const { threads, author } = placement;
  const { store, project } = threads;
  const isTrunk = asTrunk || placement.isOutsideGit || isOnTrunk(store.repo!);
  const branches = store.repo && branchNames(store.repo);
  const plan: Plan = { resolve: [], fold: [], leave: [], mergeable: [] };
  const files: Thread[] = [];

  for (const thread of threads.ids().sort()) {
    const stored = threads.stored(thread);
    const resolved = stored?.file.damage && resolution(threads, thread);
    if (resolved) {
      files.push(resolved.thread);
      plan.resolve.push({ thread, file: shownPath(store, threads.pathOf(thread)), retracted: resolved.retracted });
    }
    const present = threads.notes.files(thread);
    if (!stored || stored.file.damage || !present.length) continue;
    const { branch } = stored.file;
    const isTheirs = branch && !placement.isOnItsBranch(stored.file) && !placement.isOutsideGit &&
      (branches?.has(branch) ?? true);
    const child = threads.find(thread) ? undefined : threads.ids().find((id) => threads.find(id)?.parentId === thread);
    const obstacle = child
      ? `one deletes it, but ${child} is under it; move that, or restore ${thread}`
      : isTheirs
      ? `its branch ${excerpt(branch)} may still exist and edit the file`
      : !isTrunk && !placement.isInPlace(stored.file) && "only the trunk folds these, so that branches don't conflict";
    const { file } = obstacle ? stored : placement.fold(stored);
    const taken = obstacle ? 0 : present.filter(({ id }) => file.folded.includes(id)).length;
    if (taken) {
      files.push(file);
      plan.fold.push({ thread, notes: taken, deletes: file.isDeleted ?? false });
    }
    const reason = obstacle || "one is damaged, or uncommitted and from another branch";
    if (taken < present.length) plan.leave.push({ thread, notes: present.length - taken, reason });
  }
  const coming = notesToCome(threads);
  for (const { thread } of isTrunk && branches ? threads.tree().nodes.toReversed() : []) {
    const { id, branch, status, mergedInto } = thread;
    const hasLanded = catalog.hasLanded(thread);
    const isOpen = status !== "abandoned" && !mergedInto && (hasLanded || owns(project.mode, thread, author));
    if (!isOpen || !branch || branches!.has(branch)) continue;
    // A merge copies the items, and a note that came later would not reach the copies.
    const notes = coming.filter((note) => note.thread === id).length;
    if (notes) {
      plan.leave.push({ thread: id, notes, reason: "another branch has yet to bring that, so its merge waits" });
    } else plan.mergeable.push({ thread: id, branch, hasLanded });
  }
  return { plan, files };
}

/** The notes that other branches have, and this checkout has never had. */
function notesToCome(threads: Threads): { thread: string; id: string }[] {
  const { store: { repo }, notes } = threads;
  const names = repo ? addedOnOtherBranches(repo, notes.dir) : [];
  return names.flatMap((name) => noteNamed(name) ?? []).filter(({ thread, id }) => !threads.hasHadNote(thread, id));
}

/** Undefined if the file's damage is anything but a conflict between two sound versions. */
function resolution(threads: Threads, id: string): { thread: Thread; retracted: string[] } | undefined {
  const { store } = threads;
  const path = threads.pathOf(id);
  return threads.guarded(() => {
    const text = readRaw(store, path) ?? "";
    const texts = conflictLine(text) ? sidesOf(text) : undefined;
    if (!texts) return undefined;
    const parse = (text: string): Thread => parseThread(id, text, shownPath(store, path));
    const sides = [parse(texts[0]), parse(texts[1])] as const;
    const base = store.repo && commonText(store.repo, path);
    const thread = reconcile(sides, base ? threads.guarded(() => parse(base)) : undefined);
    const retracted = sides.flatMap((side) => itemsNotIn(side.summary, thread.summary)).flatMap(({ items }) => items);
    return { thread, retracted: retracted.map(({ wording }) => wording) };
  });
}
