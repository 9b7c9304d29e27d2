import { basename, relative } from "pathe";
import { blobTexts } from "../git/blobs.ts";
import type { Repo } from "../git/repo.ts";
import { idFrom } from "../model/ids.ts";
import { applyNotes } from "../model/note.ts";
import type { Thread } from "../model/thread.ts";
import { unlessDamaged } from "../util/problem.ts";
import { parseNote } from "./note_file.ts";
import { byTime, noteNamed } from "./notes.ts";
import { parseThread } from "./thread_file.ts";
import type { Threads } from "./threads.ts";

/** A project's threads as a commit has them. */
export class CommittedThreads {
  readonly #paths: Map<string | undefined, string[]>;

  /** `files` are the store's files in that commit, by absolute path. */
  constructor(readonly threads: Threads, readonly repo: Repo, readonly commit: string, files: Iterable<string>) {
    this.#paths = Map.groupBy(files, (path) => threadAtPath(threads, path));
  }

  /** Those of them that are there and sound. Undefined if this clone lacks some content, as a partial one may. */
  read(ids: readonly string[]): Thread[] | undefined {
    const paths = ids.flatMap((id) => this.#paths.get(id) ?? []);
    const nameOf = (path: string): string => `${this.commit}:${relative(this.repo.top, path)}`;
    const texts = blobTexts(this.repo, paths.map(nameOf));
    if (texts.size < paths.length) return undefined;
    return ids.flatMap((id) => this.#threadFrom(id, (path) => texts.get(nameOf(path))) ?? []);
  }

  #threadFrom(id: string, textAt: (path: string) => string | undefined): Thread | undefined {
    const path = this.threads.pathOf(id);
    const text = textAt(path);
    const file = text === undefined ? undefined : unlessDamaged(() => parseThread(id, text, path));
    if (!file) return undefined;

    const notes = this.#paths.get(id)!.filter((other) => other !== path)
      .flatMap((note) => unlessDamaged(() => parseNote(noteNamed(basename(note))!.id, textAt(note)!, note)) ?? [])
      .filter((note) => !file.folded.includes(note.id));
    const thread = applyNotes(file, notes.sort(byTime), this.threads.project.mode);
    return thread.isDeleted ? undefined : thread;
  }
}

/** The id of the thread whose file or note this is. */
export function threadAtPath({ dir, notes }: Threads, path: string): string | undefined {
  const [folder, name] = [path.slice(0, path.lastIndexOf("/")), path.slice(path.lastIndexOf("/") + 1)];
  if (folder === notes.dir) return noteNamed(name)?.thread;
  return folder === dir && name.endsWith(".md") ? idFrom(name.slice(0, -".md".length)) : undefined;
}
