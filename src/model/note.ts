import { isInherited } from "../markdown/sections.ts";
import { shortId } from "./ids.ts";
import type { Item } from "./item.ts";
import { MAX_PATHS } from "./limits.ts";
import { Repeats, type Undoes } from "./repeats.ts";
import { itemsOf, type Summary } from "./summary.ts";
import { mapItems } from "./summary_edits.ts";
import { isSameAuthor, mayRetract, owns } from "./team.ts";
import { applyTextChange, isSameText, type TextChange, textChangeBetween } from "./text_change.ts";
import {
  headerOf,
  type Project,
  ROOT,
  type Status,
  type Thread,
  type ThreadHeader,
  withLazySummary,
} from "./thread.ts";

/** What a save changes. Fields that are undefined stay as they are. */
export interface Change extends TextChange {
  /** The uninherited sections that `added` replaces, and "paths" if its paths replace the thread's. */
  replaces: readonly string[];
  paths: readonly string[];
  fingerprints: Readonly<Record<string, string>>;
  status?: Status;
  parentId?: string;
  /** Null clears it. */
  mergedInto?: string | null;
  carried?: readonly string[];
  isDeleted?: boolean;
  undoes?: Undoes;
}

/** A change kept in a file of its own, which no other branch can have touched. */
export interface Note extends Change {
  /** Its time, and a part that makes it unique. */
  id: string;
  author: string;
  branch: string;
  /** As an ISO time. */
  at: string;
}

/** Ends the id of a note that retracts a teammate's item from main or a landed thread, as anyone may. */
export const OPEN_NOTE = "-open";

export function isOpenNote(id: string): boolean {
  return id.endsWith(OPEN_NOTE);
}

/** The change that turns one state of a thread into another, replacing these sections instead of editing them. */
export function changeBetween(before: Thread, after: Thread, replacing: readonly string[] = []): Change {
  const textOf = ({ summary }: Thread, name: string): Summary => summary.filter(({ section }) => section === name);
  const sections = [...new Set(replacing)]
    .filter((name) => !isInherited(name) && !isSameText(textOf(before, name), textOf(after, name)));
  const fresh = after.paths.filter((path) =>
    !before.paths.includes(path) || before.fingerprints[path] !== after.fingerprints[path]
  );
  const isAddition = after.paths.length >= MAX_PATHS || before.paths.every((path) => after.paths.includes(path));
  const paths = isAddition ? fresh : after.paths;
  return {
    ...textChangeBetween(before.summary, after.summary, sections),
    replaces: [...sections, ...isAddition ? [] : ["paths"]],
    paths,
    fingerprints: Object.fromEntries(Object.entries(after.fingerprints).filter(([path]) => paths.includes(path))),
    status: after.status === before.status ? undefined : after.status,
    parentId: after.parentId === before.parentId ? undefined : after.parentId ?? ROOT,
    mergedInto: after.mergedInto === before.mergedInto ? undefined : after.mergedInto ?? null,
    carried: after.mergedInto === before.mergedInto ? undefined : after.carried,
    isDeleted: !after.isDeleted === !before.isDeleted ? undefined : Boolean(after.isDeleted),
  };
}

export function isEmpty({ added, retracted, replaces, paths, ...fields }: Change): boolean {
  const { layout, status, parentId, mergedInto, isDeleted } = fields;
  return [added, retracted, replaces, paths].every(({ length }) => !length) &&
    [layout, status, parentId, mergedInto, isDeleted].every((field) => field === undefined);
}

/**
 * A thread with its notes applied, oldest first. What a note's author had no right to do is passed over, and
 * `onBreach` is told.
 */
export function applyNotes(
  file: Thread,
  notes: readonly Note[],
  mode: Project["mode"],
  onBreach?: (note: Note) => void,
): Thread {
  if (!notes.length) return file;
  const { header, applied } = replay(file, notes, mode, onBreach);
  if (onBreach || mayTakeBack(header, notes)) return withText(file, notes, header, applied().summary);
  const last = notes.at(-1)!;
  const hasText = !last.retracted.length && !last.undoes && last.added.length > 0;
  return withLazySummary(header, () => applied().summary, hasText);
}

/** As `applyNotes`, for a file that is to take their place. */
export function foldNotes(file: Thread, notes: readonly Note[], mode: Project["mode"]): Thread {
  if (!notes.length) return file;
  const { header, applied } = replay(file, notes, mode);
  const { summary, repeats } = applied();
  return withText(file, notes, { ...header, repeats }, summary);
}

/** The header at once, and the text when it is asked for. */
function replay(
  file: Thread,
  notes: readonly Note[],
  mode: Project["mode"],
  onBreach?: (note: Note) => void,
): { header: ThreadHeader; applied: () => Pick<Thread, "summary" | "repeats"> } {
  const setAt = { ...file.setAt };
  const thread = { ...headerOf(file), setAt };
  const steps: ((summary: Summary, repeats: Repeats) => Summary)[] = [];
  for (const note of notes) {
    const isOwner = owns(mode, thread, note.author);
    /** Stamps a key with this note's time, unless something newer has it. */
    const claim = (key: string): boolean => {
      if (note.at < (setAt[key] ?? "")) return false;
      setAt[key] = note.at;
      return true;
    };
    const replacing = isOwner ? note.replaces.filter((name) => !isInherited(name)) : [];
    const { current = [], outdated = [] } = Object.groupBy(replacing, (name) => claim(name) ? "current" : "outdated");
    const emptied = current.filter((name) => note.at >= (setAt[`${name}+`] ?? ""));
    const fresh = note.added.filter(({ section }) => !outdated.includes(section));
    for (const { section } of fresh) {
      if (!isInherited(section) && !note.replaces.includes(section)) claim(`${section}+`);
    }
    const added = !note.author || isSameAuthor(note.author, thread.author)
      ? fresh
      : mapItems(fresh, (item) => ({ ...item, addedBy: item.details?.author ?? note.author }));
    const isAllowed = (item: Item): boolean => {
      if (isOpenNote(note.id) || thread.id === ROOT || mayRetract(mode, thread, note.author, item)) return true;
      onBreach?.(note);
      return false;
    };
    steps.push((before, repeats) => {
      const effect = repeats.count(before, { ...note, added });
      const mayGo = (item: Item): boolean => !effect.staying.has(item.key) && isAllowed(item);
      return applyTextChange(effect.summary, { ...note, added: effect.added }, emptied, mayGo);
    });
    if (isOwner) applyFields(thread, note, claim);
    else if (!isEmpty({ ...note, added: [], retracted: [], layout: undefined, paths: [] })) onBreach?.(note);
    if (note.paths.length) addPaths(thread, note);
    if (note.at > thread.updatedAt) thread.updatedAt = note.at;
  }
  const applied = (): Pick<Thread, "summary" | "repeats"> => {
    const repeats = new Repeats(thread);
    const summary = steps.reduce((summary, step) => step(summary, repeats), file.summary);
    return { summary, repeats: repeats.entries };
  };
  return { header: thread, applied };
}

function withText(file: Thread, notes: readonly Note[], header: ThreadHeader, summary: Summary): Thread {
  if (!mayTakeBack(header, notes)) return { ...header, summary };
  return { ...header, summary, takenBack: takenBackBy(notes, file, header.carried, summary) };
}

/** Whether these notes may retract something that a merge has copied. */
function mayTakeBack({ mergedInto, carried }: ThreadHeader, notes: readonly Note[]): boolean {
  // An earlier release doesn't see an open note, so its merge has carried what that retracts.
  const wasMergedBlindly = mergedInto !== undefined && notes.some(({ id }) => isOpenNote(id));
  return (carried !== undefined || wasMergedBlindly) && notes.some(({ retracted }) => retracted.length);
}

/** Only a retraction counts: emptying a merged thread's file by hand takes nothing from its parent. */
function takenBackBy(
  notes: readonly Note[],
  file: Thread,
  carried: readonly string[] | undefined,
  after: Summary,
): string[] {
  const idsIn = (summary: Summary): string[] => itemsOf(summary).map(({ identity }) => shortId(identity));
  const had = [...file.takenBack ?? [], ...idsIn(file.summary), ...notes.flatMap(({ added }) => idsIn(added))];
  const has = idsIn(after);
  return (carried ?? [...new Set(had)]).filter((id) => had.includes(id) && !has.includes(id));
}

function applyFields(
  thread: ThreadHeader,
  { replaces, status, parentId, mergedInto, carried, isDeleted }: Note,
  claim: (key: string) => boolean,
): void {
  if (replaces.includes("paths")) Object.assign(thread, { paths: [], fingerprints: {} });
  if (thread.id === ROOT) return;
  if (parentId && claim("parentId")) thread.parentId = parentId;
  thread.isDeleted = (isDeleted ?? thread.isDeleted) || undefined;
  if ((!status && mergedInto === undefined) || !claim("status")) return;
  thread.status = status ?? thread.status;
  if (mergedInto === undefined && status !== "active") return;
  Object.assign(thread, { mergedInto: mergedInto ?? undefined, carried, takenBack: undefined });
}

function addPaths(thread: ThreadHeader, note: Note): void {
  const paths = [...thread.paths.filter((path) => !note.paths.includes(path)), ...note.paths].slice(-MAX_PATHS);
  const known = Object.entries({ ...thread.fingerprints, ...note.fingerprints });
  Object.assign(thread, { paths, fingerprints: Object.fromEntries(known.filter(([path]) => paths.includes(path))) });
}
