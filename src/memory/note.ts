import type { Item } from "./item.ts";
import { MAX_PATHS } from "./limits.ts";
import { isInherited } from "./sections.ts";
import { itemsOf, type Section, type Summary } from "./summary.ts";
import { itemsNotIn, setSection } from "./summary_edits.ts";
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
  const textOf = (thread: Thread, name: string): string => itemsOf(thread.summary, name).map(({ text }) => text).join();
  const isSame = (name: string): boolean => textOf(before, name) === textOf(after, name);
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
  const setAt = { ...file.setAt };
  const thread = { ...file, setAt };
  const opened = new Map<string, Map<string, Item>>();
  const itemsIn = (name: string): Map<string, Item> => {
    if (!opened.has(name)) opened.set(name, new Map(itemsOf(thread.summary, name).map((item) => [item.id, item])));
    return opened.get(name)!;
  };
  const retract = ({ section: name, id }: Item): void => {
    itemsIn(name).delete(id);
    if (!itemsIn(name).size) thread.summary = thread.summary.filter((section) => section.name !== name);
  };
  const add = (section: Section, item: Item): void => {
    const items = itemsIn(section.name);
    if (items.has(item.id)) return;
    if (!items.size) thread.summary = setSection(thread.summary, section);
    items.set(item.id, item);
  };

  for (const note of notes) {
    const isOwner = owns(mode, thread, note.author);
    /** Stamps a key with this note's time, unless something newer has it. */
    const claim = (key: string): boolean => note.at >= (setAt[key] ?? "") && Boolean(setAt[key] = note.at);
    const superseded = new Set<string>();
    for (const name of isOwner ? note.replaces.filter((name) => !isInherited(name)) : []) {
      if (!claim(name)) superseded.add(name);
      else if (note.at >= (setAt[`${name}+`] ?? "")) {
        for (const item of [...itemsIn(name).values()]) retract(item);
      }
    }
    for (const item of itemsOf(note.retracted).flatMap(({ section, id }) => itemsIn(section).get(id) ?? [])) {
      if (mayRetract(mode, thread, note.author, item)) retract(item);
      else onBreach?.(note);
    }
    for (const section of note.added.filter(({ name }) => !superseded.has(name))) {
      if (!isInherited(section.name) && !note.replaces.includes(section.name)) claim(`${section.name}+`);
      for (const item of section.items) add(section, { ...item, addedBy: isOwner ? undefined : note.author });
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
