import { textOnBranch } from "../git/tracking.ts";
import { lineAt } from "../markdown/conflict.ts";
import { EMPTY_ID, fileStem, idFrom, isId } from "../model/ids.ts";
import { applyNotes, type Note } from "../model/note.ts";
import { newThread, type Project, ROOT, type Thread } from "../model/thread.ts";
import { type BrokenLink, buildTree, lineage, type Tree } from "../model/tree.ts";
import { ifPresent } from "../util/files.ts";
import { Damage } from "../util/problem.ts";
import { confined, listStored, readRaw, readStored } from "./files.ts";
import { oldParentOf, type OldTree, readOldTree } from "./legacy/old_tree.ts";
import { shownPath, type Store } from "./locate.ts";
import { Notes } from "./notes.ts";
import { threadsFolder } from "./projects.ts";
import { parseThread } from "./thread_file.ts";

/** A thread as it lies on disk: its file, and the notes that are waiting, oldest first. */
export interface Stored {
  file: Thread;
  notes: Note[];
}

/** A project's threads, each read when first asked for and kept for the length of one operation. */
export class Threads {
  readonly dir: string;
  readonly notes: Notes;
  /** The damage met so far, by file. */
  readonly damage: Map<string, Damage> = new Map();
  #oldTree?: OldTree;
  readonly #read = new Map<string, Thread | undefined>();
  /** The ids that a listing has shown to be plain files. */
  readonly #listed = new Set<string>();
  readonly #stored = new Map<string, Stored | undefined>();

  constructor(readonly store: Store, readonly project: Project) {
    this.dir = threadsFolder(store, project.id);
    this.notes = new Notes(store, project.id, (read) => this.guarded(read));
    this.refresh();
  }

  /** Forgets what was read, after a write. */
  refresh(): void {
    this.#read.clear();
    this.#stored.clear();
    this.#listed.clear();
    this.notes.refresh();
    this.#oldTree = readOldTree(this.store, this.project.id);
    this.damage.clear();
    for (const damage of [this.project.damage, this.#oldTree?.damage]) if (damage) this.report(damage);
  }

  pathOf(id: string): string {
    return `${this.dir}/${fileStem(id)}.md`;
  }

  /** Whether anything has this id's file name, even a broken link. */
  isTaken(id: string): boolean {
    return ifPresent(() => Deno.lstatSync(this.pathOf(id))) !== undefined;
  }

  /** A thread with its notes applied, or a stand-in with `damage` set. The root is always there. */
  find(id: string): Thread | undefined {
    if (!this.#read.has(id)) {
      const stored = this.stored(id);
      const thread = stored && applyNotes(stored.file, stored.notes, this.project.mode);
      this.#read.set(id, thread?.isDeleted ? undefined : thread);
    }
    return this.#read.get(id);
  }

  stored(id: string): Stored | undefined {
    if (!this.#stored.has(id)) {
      const file = isId(id) ? this.#load(id) : undefined;
      this.#stored.set(id, file && { file, notes: file.damage ? [] : this.notes.waiting(id, file.folded) });
    }
    return this.#stored.get(id);
  }

  /** Whether a note is here, or has been folded here. */
  hasHadNote(thread: string, id: string): boolean {
    return this.notes.files(thread).some((note) => note.id === id) ||
      this.stored(thread)?.file.folded.includes(id) === true;
  }

  /** From the root down to this thread. */
  chainOf(thread: Thread): Thread[] {
    const { chain, broken } = lineage(thread, (id) => this.find(id));
    for (const link of broken) this.#reportLink(link);
    return chain;
  }

  ids(): string[] {
    const ids = new Set([ROOT]);
    for (const { name, isFile } of this.guarded(() => listStored(this.store, this.dir)) ?? []) {
      const stem = name.slice(0, -".md".length);
      if (name.endsWith(".md") && (!stem || isId(stem))) {
        ids.add(idFrom(stem));
        if (isFile) this.#listed.add(idFrom(stem));
      } else if (/^[^.].*\.md$/i.test(name)) {
        const file = shownPath(this.store, `${this.dir}/${name}`);
        this.report(new Damage(file, 1, "is not named as a thread", "Rename it, using only a-z, 0-9 and hyphens."));
      }
    }
    return [...ids];
  }

  /** Reads every thread. */
  tree(): Tree {
    const tree = buildTree(this.ids().flatMap((id) => this.find(id) ?? []));
    for (const link of tree.broken) this.#reportLink(link);
    return tree;
  }

  /** The damage that bears on these threads: their own and the project's, whatever else has been read. */
  damageTo(threads: readonly Thread[]): Damage[] {
    if (!this.damage.size) return [];
    const folders = [this.dir, this.notes.dir].map((dir) => `${shownPath(this.store, dir)}/`);
    const paths = threads.flatMap(({ id }) => [this.pathOf(id), ...this.notes.files(id).map(({ path }) => path)]);
    const own = new Set(paths.map((path) => shownPath(this.store, path)));
    return [...this.damage.values()].filter(({ file }) =>
      own.has(file) || !folders.some((folder) => file.startsWith(folder))
    );
  }

  report(damage: Damage): void {
    if (!this.damage.has(damage.file)) this.damage.set(damage.file, damage);
  }

  /** The result of a read, or undefined if it met damage, which is reported. */
  guarded<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      this.report(error);
      return undefined;
    }
  }

  /** The line of a front matter key, for pointing at it. */
  lineOf(id: string, key: string): number {
    const lines = this.guarded(() => readRaw(this.store, this.pathOf(id)))?.split("\n") ?? [];
    return lines.findIndex((line) => line.startsWith(key)) + 1 || 1;
  }

  /** Where a block of a thread is written: in its file, or else in a note. */
  placeOf(id: string, source: string): { path: string; line: number } {
    const opening = source.trim().split("\n")[0]!;
    for (const path of [this.pathOf(id), ...this.notes.files(id).map((note) => note.path)]) {
      const text = this.guarded(() => readRaw(this.store, path)) ?? "";
      if (text.includes(opening)) return { path, line: lineAt(text, text.indexOf(opening)) };
    }
    return { path: this.pathOf(id), line: 1 };
  }

  #load(id: string): Thread | undefined {
    if (this.project.isAbsent) return id === ROOT ? newThread(ROOT) : undefined;
    const path = this.pathOf(id);
    const file = shownPath(this.store, path);
    const oldParent = this.#oldTree && oldParentOf(this.#oldTree, id);
    try {
      const text = readStored(this.store, path, this.#listed.has(id));
      const thread = text === undefined
        ? this.#loadFromBranch(id, path, file)
        : parsedOnce(id, text, file, this.#oldTree !== undefined);
      if (!thread && id !== ROOT) return undefined;
      if (!thread) {
        // Its folder may be a link that leads elsewhere, which is then the fault to name.
        confined(this.store, this.dir);
        throw new Damage(file, 1, "is missing", "Get it back with git or `threadmind restore`.");
      }
      if (oldParent && this.isTaken(oldParent)) return { ...thread, parentId: oldParent };
      return thread.parentId === EMPTY_ID && !this.isTaken(EMPTY_ID) ? { ...thread, parentId: ROOT } : thread;
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      this.report(error);
      // Its descendants should still inherit from the ancestors above it.
      const named = /^parentId: *"?([a-z0-9-]+)/m.exec(this.guarded(() => readRaw(this.store, path)) ?? "")?.[1];
      return newThread(id, { damage: error, ...id !== ROOT && { parentId: oldParent ?? named ?? ROOT } });
    }
  }

  #loadFromBranch(id: string, path: string, file: string): Thread | undefined {
    const { repo } = this.store;
    const text = repo?.midway && textOnBranch(repo, path);
    return text ? { ...parseThread(id, text, file), isAway: true } : undefined;
  }

  #reportLink({ thread, fault }: BrokenLink): void {
    const file = shownPath(this.store, this.pathOf(thread.id));
    const hint = "It is read as a child of main; `thread_rebase` gives it a parent.";
    this.report(new Damage(file, this.lineOf(thread.id, "parentId"), fault, hint));
  }
}

const WORTH_REMEMBERING = 20_000;
let lastLarge: { text: string; file: string; thread: Thread } | undefined;

/** A save reads its thread before and after, and the next save reads it again. */
function parsedOnce(id: string, text: string, file: string, isOld: boolean): Thread {
  if (isOld || text.length < WORTH_REMEMBERING) return parseThread(id, text, file, isOld);
  if (lastLarge?.file !== file || lastLarge.text !== text) {
    lastLarge = { text, file, thread: parseThread(id, text, file) };
  }
  return lastLarge.thread;
}
