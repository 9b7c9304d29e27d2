import { join } from "pathe";
import { fileStem } from "../model/ids.ts";
import { isOpenNote, type Note } from "../model/note.ts";
import { statOf } from "../util/files.ts";
import { Damage } from "../util/problem.ts";
import { compare } from "../util/text.ts";
import { listStored, readStored, writeStored } from "./files.ts";
import { shownPath, type Store } from "./locate.ts";
import { parseNote, renderNote, timeInId } from "./note_file.ts";

export interface NoteFile {
  thread: string;
  id: string;
  path: string;
  /** False for a link, which has to be followed with care. */
  isFile: boolean;
}

/** A project's notes. The folder is flat: with one for each thread, git infers renames of folders, and conflicts. */
export class Notes {
  readonly dir: string;
  #byThread?: Map<string, NoteFile[]>;

  constructor(readonly store: Store, project: string, readonly guarded: <T>(read: () => T) => T | undefined) {
    this.dir = join(store.dir, "notes", fileStem(project));
  }

  refresh(): void {
    this.#byThread = undefined;
  }

  /** Every note's file, or a thread's, folded or not. */
  files(thread?: string): NoteFile[] {
    this.#byThread ??= Map.groupBy(this.#list(), (file) => file.thread);
    return thread === undefined ? [...this.#byThread.values()].flat() : this.#byThread.get(thread) ?? [];
  }

  /** A thread's notes that are sound and still waiting, oldest first. */
  waiting(thread: string, folded: readonly string[]): Note[] {
    const ignored = new Set(folded);
    return this.files(thread).filter(({ id }) => !ignored.has(id)).flatMap(({ id, path, isFile }) =>
      this.guarded(() => {
        const text = readStored(this.store, path, isFile);
        return text === undefined ? undefined : parseNote(id, text, shownPath(this.store, path));
      }) ?? []
    ).sort(byTime);
  }

  pathOf(thread: string, id: string): string {
    // Earlier releases would refuse what an open note does, and then fold it away. They don't see this ending.
    const ending = isOpenNote(id) ? "markdown" : "md";
    return this.files(thread).find((file) => file.id === id)?.path ?? `${this.dir}/${thread}.${id}.${ending}`;
  }

  /** Now, or just after the latest of all notes and of these others: clocks disagree, and order must not. */
  nextTime(now: number, others: readonly string[]): number {
    const times = [...this.files().map(({ id }) => timeInId(id)), ...others].map((time) => Date.parse(time) || 0);
    return times.reduce((latest, time) => Math.max(latest, time + 1), now);
  }

  write(thread: string, note: Note): void {
    this.keepFolder();
    writeStored(this.store, this.pathOf(thread, note.id), renderNote(note));
  }

  /** An emptied folder would look to git as if it had been renamed or deleted. */
  keepFolder(): void {
    if (!statOf(`${this.dir}/.gitkeep`)) writeStored(this.store, `${this.dir}/.gitkeep`, "");
  }

  #list(): NoteFile[] {
    const entries = this.guarded(() => listStored(this.store, this.dir)) ?? [];
    const files: NoteFile[] = [];
    for (const { name, isFile } of entries) {
      const [named, path] = [noteNamed(name), `${this.dir}/${name}`];
      if (named) files.push({ thread: named.thread, id: named.id, path, isFile });
      else if (/^[^.].*\.md$/i.test(name)) {
        this.guarded(() => {
          throw new Damage(
            shownPath(this.store, path),
            1,
            "is not named as a note",
            "Name it <thread>.<time>-<any>.md.",
          );
        });
      }
    }
    return files;
  }
}

export function noteNamed(name: string): { thread: string; id: string } | undefined {
  const match = /^([a-z0-9-]+)\.(.+)\.(?:md|markdown)$/.exec(name);
  return match ? { thread: match[1]!, id: match[2]! } : undefined;
}

export function byTime(a: Note, b: Note): number {
  return compare(a.at, b.at) || compare(a.id, b.id);
}
