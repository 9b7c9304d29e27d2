import { itemsNotIn, setSection } from "./items.ts";
import { MAX_PATHS } from "./limits.ts";
import { isInherited } from "./sections.ts";
import { itemId, itemsOf, type Section, type Summary, wordingOf } from "./summary.ts";
import { mayRetract, owns } from "./team.ts";
import { type Project, ROOT, type Status, type Thread } from "./thread.ts";

/** What a save changes. Fields that are undefined stay as they are. */
export interface Change {
  added: Summary;
  retracted: Summary;
  /** The uninherited sections that `added` replaces, and "paths" if its paths replace the thread's. */
  replaces: readonly string[];
  paths: readonly string[];
  fingerprints: Readonly<Record<string, string>>;
  status?: Status;
  parentId?: string;
  /** Null clears it. */
  mergedInto?: string | null;
  isDeleted?: boolean;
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

/** The change that turns one state of a thread into another, replacing these sections instead of editing them. */
export function changeBetween(before: Thread, after: Thread, replacing: readonly string[] = []): Change {
  const isSame = (name: string): boolean =>
    itemsOf(before.summary, name).join() === itemsOf(after.summary, name).join();
  const sections = [...new Set(replacing)].filter((name) => !isInherited(name) && !isSame(name));
  const rest = before.summary.filter(({ name }) => !sections.includes(name));
  const fresh = after.paths.filter((path) =>
    !before.paths.includes(path) || before.fingerprints[path] !== after.fingerprints[path]
  );
  const isAddition = after.paths.length >= MAX_PATHS || before.paths.every((path) => after.paths.includes(path));
  const paths = isAddition ? fresh : after.paths;
  return {
    added: itemsNotIn(after.summary, rest),
    retracted: itemsNotIn(rest, after.summary),
    replaces: [...sections, ...isAddition ? [] : ["paths"]],
    paths,
    fingerprints: Object.fromEntries(Object.entries(after.fingerprints).filter(([path]) => paths.includes(path))),
    status: after.status === before.status ? undefined : after.status,
    parentId: after.parentId === before.parentId ? undefined : after.parentId ?? ROOT,
    mergedInto: after.mergedInto === before.mergedInto ? undefined : after.mergedInto ?? null,
    isDeleted: !after.isDeleted === !before.isDeleted ? undefined : Boolean(after.isDeleted),
  };
}

export function isEmpty({ added, retracted, replaces, paths, ...fields }: Change): boolean {
  const { status, parentId, mergedInto, isDeleted } = fields;
  return [added, retracted, replaces, paths].every(({ length }) => !length) &&
    [status, parentId, mergedInto, isDeleted].every((field) => field === undefined);
}

/**
 * A thread with its notes applied, oldest first. What a note's author had no right to do is passed over, and
 * `onBreach` is told. Sections are kept as maps meanwhile, so that hundreds of notes take no longer than reading them.
 */
export function applyNotes(
  file: Thread,
  notes: readonly Note[],
  mode: Project["mode"],
  onBreach?: (note: Note) => void,
): Thread {
  if (!notes.length) return file;
  const addedBy = { ...file.addedBy };
  const setAt = { ...file.setAt };
  const thread = { ...file, addedBy, setAt };
  const opened = new Map<string, Map<string, string>>();
  const itemsIn = (name: string): Map<string, string> => {
    if (!opened.has(name)) {
      opened.set(name, new Map(itemsOf(thread.summary, name).map((item) => [wordingOf(item), item])));
    }
    return opened.get(name)!;
  };
  const retract = (name: string, wording: string): void => {
    if (!itemsIn(name).delete(wording)) return;
    if (mode === "team") delete addedBy[itemId(name, itemOf(wording))];
    if (!itemsIn(name).size) thread.summary = thread.summary.filter((section) => section.name !== name);
  };
  const add = (section: Section, item: string, guest?: string): void => {
    const [items, wording] = [itemsIn(section.name), wordingOf(item)];
    if (items.has(wording)) return;
    if (!items.size) thread.summary = setSection(thread.summary, section);
    items.set(wording, item);
    if (guest !== undefined) addedBy[itemId(section.name, item)] = guest;
  };

  for (const note of notes) {
    const isOwner = owns(mode, thread, note.author);
    /** Stamps a key with this note's time, unless something newer has it. */
    const claim = (key: string): boolean => note.at >= (setAt[key] ?? "") && Boolean(setAt[key] = note.at);
    const superseded = new Set<string>();
    for (const name of isOwner ? note.replaces.filter((name) => !isInherited(name)) : []) {
      if (!claim(name)) superseded.add(name);
      else if (note.at >= (setAt[`${name}+`] ?? "")) {
        for (const wording of [...itemsIn(name).keys()]) retract(name, wording);
      }
    }
    for (const { name, items } of note.retracted) {
      for (const item of items.filter((item) => itemsIn(name).has(wordingOf(item)))) {
        if (mayRetract(mode, thread, note.author, name, item)) retract(name, wordingOf(item));
        else onBreach?.(note);
      }
    }
    for (const section of note.added.filter(({ name }) => !superseded.has(name))) {
      if (!isInherited(section.name) && !note.replaces.includes(section.name)) claim(`${section.name}+`);
      for (const item of section.items) add(section, item, isOwner ? undefined : note.author);
    }
    if (isOwner) applyFields(thread, note, claim);
    else if (!isEmpty({ ...note, added: [], retracted: [], paths: [] })) onBreach?.(note);
    if (note.paths.length) addPaths(thread, note);
    if (note.at > thread.updatedAt) thread.updatedAt = note.at;
  }
  const filled = (section: Section): Section => ({
    ...section,
    items: [...opened.get(section.name)?.values() ?? section.items],
  });
  return { ...thread, summary: thread.summary.map(filled) };
}

/** An item that has this wording, whatever the wording starts with. */
export function itemOf(wording: string): string {
  return `- ${wording}`;
}

function applyFields(
  thread: Thread,
  { replaces, status, parentId, mergedInto, isDeleted }: Note,
  claim: (key: string) => boolean,
): void {
  if (replaces.includes("paths")) Object.assign(thread, { paths: [], fingerprints: {} });
  if (thread.id === ROOT) return;
  if (parentId && claim("parentId")) thread.parentId = parentId;
  thread.isDeleted = (isDeleted ?? thread.isDeleted) || undefined;
  if ((!status && mergedInto === undefined) || !claim("status")) return;
  thread.status = status ?? thread.status;
  if (mergedInto !== undefined || status === "active") thread.mergedInto = mergedInto ?? undefined;
}

function addPaths(thread: Thread, note: Note): void {
  const paths = [...thread.paths.filter((path) => !note.paths.includes(path)), ...note.paths].slice(-MAX_PATHS);
  const known = Object.entries({ ...thread.fingerprints, ...note.fingerprints });
  Object.assign(thread, { paths, fingerprints: Object.fromEntries(known.filter(([path]) => paths.includes(path))) });
}
