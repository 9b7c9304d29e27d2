import { basename, join } from "pathe";
import { unitBudget } from "../util/budget.ts";
import { renderContext } from "./render.ts";
import { isGeneralRule, itemFrom } from "../model/item.ts";
import { recallForFailure, recallForFiles, recallForText } from "../view/recall.ts";
import { Library, type Recollection } from "../view/library.ts";
import { presentRecalled } from "./presenting.ts";
import { Shelf, shelve } from "../view/segment.ts";
import { summaryOf } from "../model/summary.ts";
import { newThread, ROOT } from "../model/thread.ts";
import { HANDOFF_LIFETIME_MS } from "../session/handoff/trail.ts";
import { readEntries, type ShellCommand } from "../session/journal/entries.ts";
import type { Session } from "../session/session.ts";
import { discardShelves, shelvesOf } from "../store/cache/shelves.ts";
import { logFailure } from "../store/failures.ts";
import { statOf } from "../util/files.ts";
import { clip, excerpt, joinParagraphs, listWithin, oneLine } from "../util/text.ts";
import { DAY_MS, isoTime } from "../util/time.ts";
import { isRecordable } from "../workspace/described_files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { partsOf } from "./deliver.ts";
import { heldOf } from "./start.ts";

// Loaded only by the hooks that recall: its word lists are of no use to a start or the status line.

const LIMITS = { prompt: 2_000, file: 1_000, failure: 1_000, subagent: 4_000, window: 20_000 };
/** Of a subagent's share, what is kept for the items about its task when the rules would fill it all. */
const FOR_THE_TASK = 1_500;
const MAX_DELEGATED = 12;

export function libraryOf(workspace: Workspace, session: Session): Library {
  const { threads, landing, sharedRules } = workspace;
  const shelves = shelvesOf(threads, session.now);
  // Another branch's rule that has paths is in no file here, and must come with its files all the same.
  const shared = sharedRules.hasPaths ? sharedRules.missingHere() : [];
  if (shared.length) shelves.push(Shelf.from(shelve([newThread(ROOT, { summary: shared })], ""))!);
  const chain = threads.chainOf(workspace.threadOf(session)).map(({ id }) => id);
  return new Library(shelves, chain, (thread) => landing.has(thread));
}

/** `room` is what the hook has left. Each of these returns "" when there is nothing new to say. */
export function recallOnPrompt(workspace: Workspace, session: Session, prompt: string, room: number): string {
  const find = (
    library: Library,
  ): Recollection[] => [...wordsAbout(workspace, session, prompt), ...recallForText(library, prompt)];
  return give(workspace, session, "ThreadMind recalls", find, Math.min(room, LIMITS.prompt));
}

export function recallOnFiles(workspace: Workspace, session: Session, files: readonly string[], room: number): string {
  const find = (library: Library): Recollection[] => recallForFiles(library, files, () => latestPrompt(session));
  const heading = `ThreadMind recalls, about ${listWithin(files.map((file) => excerpt(basename(file), 60)), 80)}`;
  return give(workspace, session, heading, find, Math.min(room, LIMITS.file));
}

export function recallOnFailure(
  workspace: Workspace,
  session: Session,
  { text, error = "" }: ShellCommand,
  room: number,
): string {
  const find = (library: Library): Recollection[] => recallForFailure(library, text, error);
  return give(workspace, session, "ThreadMind recalls, about this failure", find, Math.min(room, LIMITS.failure));
}

/** The keys of the items about a task. They are kept for the subagent's start, which doesn't say what its task is. */
export function itemsForTask(workspace: Workspace, session: Session, task: string): string[] {
  const find = (): string[] =>
    recallForText(libraryOf(workspace, session), task).slice(0, MAX_DELEGATED).map(({ key }) => key);
  return (session.options.recall && guarded(workspace, find)) || [];
}

/** A subagent has none of its parent's context: it gets the rules, and the items about its task. */
export function briefSubagent(workspace: Workspace, session: Session, keys: readonly string[], room: number): string {
  const limit = Math.min(room, LIMITS.subagent);
  const parts = partsOf(workspace, workspace.threadOf(session));
  const { text, kept, missing } = renderContext({
    ...parts,
    notices: ["ThreadMind: these rules hold in this project."],
    only: isGeneralRule,
    update: { limit: 0 },
  }, unitBudget(keys.length ? limit - FOR_THE_TASK : limit));
  const rules = kept.length || missing.length ? text : "";
  session.delivered.give(heldOf(workspace, kept));
  const find = (library: Library): Recollection[] =>
    keys.flatMap((key) => library.slotsOf(key).flatMap((slot) => library.current(slot) ?? []).slice(0, 1));
  const recalled = keys.length
    ? give(workspace, session, "ThreadMind recalls, about this task", find, limit - rules.length - 2)
    : "";
  return joinParagraphs(rules, recalled);
}

/** Says so if none of an item's files is there any more. */
export function goneRemark({ store }: Workspace, { details: { paths = [] } }: Recollection): string | undefined {
  const top = store.checkout;
  const isGone = (path: string): boolean => !/[*?{]/.test(path) && isRecordable(path) && !statOf(join(top, path));
  return paths.length && paths.every(isGone) ? "its files are gone" : undefined;
}

function give(
  workspace: Workspace,
  session: Session,
  heading: string,
  find: (library: Library) => Recollection[],
  room: number,
): string {
  const { delivered } = session;
  // What can't be recorded would come again with every hook.
  if (!session.options.recall || !session.records.isWritable) return "";
  const limit = Math.min(room, LIMITS.window - delivered.recalled.characters);
  const recall = (): string => {
    const fresh = bestNotGiven(find(libraryOf(workspace, session)), (key) => delivered.hasMet(key));
    const { text, shown } = presentRecalled(heading, fresh, limit, (found) => goneRemark(workspace, found));
    const items = shown.map(({ found: { key, text, thread }, isWhole }) => ({
      key,
      wording: text,
      thread: thread.id && workspace.keyOf(thread.id),
      isWhole,
    }));
    if (items.length) delivered.recall(items, text.length);
    return delivered.isStored ? text : "";
  };
  return (limit > heading.length && guarded(workspace, recall)) || "";
}

/** Asking again must not dig up ever weaker matches, until the window's share is spent on one subject. */
function bestNotGiven(found: readonly Recollection[], isGiven: (key: string) => boolean): Recollection[] {
  return found.slice(0, 14).filter(({ key }) => !isGiven(key));
}

/** Damage in the middle of the index shows only when that part is read. Then the index is made again. */
export function withSoundIndex<T>({ threads }: Workspace, recall: () => T): T {
  try {
    return recall();
  } catch {
    discardShelves(threads);
    return recall();
  }
}

/** A fault in recall must cost a turn nothing else. */
function guarded<T>(workspace: Workspace, recall: () => T): T | undefined {
  try {
    return withSoundIndex(workspace, recall);
  } catch (error) {
    logFailure(workspace.store, "recalling", error);
    return undefined;
  }
}

/** Of the user's words that there was no room for, the best two on a prompt's subject. They belong to no thread. */
function wordsAbout(workspace: Workspace, { delivered, now, options }: Session, prompt: string): Recollection[] {
  const words = (options.journal ? delivered.leftOut() : [])
    .filter(({ at, thread }) => now - at < HANDOFF_LIFETIME_MS && workspace.isOpen(thread));
  if (!words.length) return [];
  const items = words.map(({ at, text }) => ({
    ...itemFrom({ kind: "paragraph", source: oneLine(text) }, { section: "", path: "" }),
    details: { at: isoTime(at), thread: "the user said" },
  }));
  const thread = newThread("", { status: "done", summary: summaryOf(items) });
  return recallForText(new Library([Shelf.from(shelve([thread], ""))!], []), prompt).slice(0, 2);
}

function latestPrompt({ store, caller, now }: Session): string {
  const entries = readEntries(store, caller.session ?? "", now - DAY_MS, now, { kinds: ["prompt"], latest: 3 });
  return entries.slice(-3).reverse().map(({ text }) => clip(text, 1_000)).join("\n");
}
