import { basename } from "pathe";
import { gitRefusal } from "../../git/refusal.ts";
import type { Repo } from "../../git/repo.ts";
import {
  filesChangedSince,
  filesInCommit,
  filesInHead,
  forkPoint,
  textsInCommit,
  uncommittedFiles,
} from "../../git/tracking.ts";
import { idFrom } from "../../model/ids.ts";
import { applyNotes } from "../../model/note.ts";
import type { Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import type { Store } from "../../store/locate.ts";
import { parseNote } from "../../store/note_file.ts";
import { byTime, noteNamed } from "../../store/notes.ts";
import { projectIds, readProject } from "../../store/projects.ts";
import { parseThread } from "../../store/thread_file.ts";
import { Threads } from "../../store/threads.ts";
import { explain, Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import { requireStore } from "../../workspace/open.ts";

/** A thread whose file or notes differ from a commit's. */
export interface ChangedThread {
  threads: Threads;
  id: string;
  files: string[];
  before?: Thread;
  after?: Thread;
}

export interface Changes {
  store: Store;
  changed: ChangedThread[];
  otherFiles: string[];
}

/** A commit, the store's files in it, and those that differ now. */
interface Base {
  repo: Repo;
  commit: string;
  files: ReadonlySet<string>;
  differing: readonly string[];
}

/** The store against HEAD, or against the commit at which this branch left `ref`. */
export async function changesSince(caller: Caller, ref?: string): Promise<Changes> {
  const store = requireStore(caller);
  const base = baseOf(store, ref);
  const others = new Set(base.differing);
  const changed: ChangedThread[] = [];
  for (const project of projectIds(store)) {
    const threads = new Threads(store, readProject(store, project));
    const byThread = (paths: Iterable<string>): Map<string | undefined, string[]> =>
      Map.groupBy(paths, (path) => threadOf(threads, path));
    const [now, then] = [byThread(base.differing), byThread(base.files)];
    const ids = [...now.keys()].filter((id) => id !== undefined);
    const texts = await textsInCommit(base.repo, base.commit, ids.flatMap((id) => then.get(id) ?? []));
    for (const id of ids) {
      const files = now.get(id)!;
      for (const path of files) others.delete(path);
      changed.push({
        threads,
        id,
        files,
        before: viewFrom(threads, id, then.get(id) ?? [], texts),
        after: threads.find(id),
      });
    }
  }
  return { store, changed, otherFiles: [...others] };
}

function baseOf({ repo, dir }: Store, ref: string | undefined): Base {
  const commit = repo && ref !== undefined ? forkPoint(repo, ref) : "HEAD";
  const differing = repo && commit && (ref ? filesChangedSince(repo, commit, dir) : uncommittedFiles(repo, dir));
  const files = repo && commit && (ref ? filesInCommit(repo, commit, dir) : filesInHead(repo, dir));
  if (repo && commit && differing && files) return { repo, commit, files, differing };

  const refusal = repo && gitRefusal(repo);
  if (!commit && !refusal) {
    throw new Problem(
      `Git finds no commit that this branch shares with "${excerpt(ref ?? "")}".`,
      "Check the name. A shallow clone needs `git fetch --unshallow` first.",
    );
  }
  throw new Problem(
    "Git can't say what is committed here.",
    refusal ? explain(refusal) : "`threadmind history` shows the changes.",
  );
}

function threadOf({ dir, notes }: Threads, path: string): string | undefined {
  const [folder, name] = [path.slice(0, path.lastIndexOf("/")), path.slice(path.lastIndexOf("/") + 1)];
  if (folder === notes.dir) return noteNamed(name)?.thread;
  return folder === dir && name.endsWith(".md") ? idFrom(name.slice(0, -".md".length)) : undefined;
}

/** A thread as these texts of its file and its notes make it. */
function viewFrom(
  threads: Threads,
  id: string,
  paths: readonly string[],
  texts: ReadonlyMap<string, string>,
): Thread | undefined {
  const path = threads.pathOf(id);
  const file = texts.has(path)
    ? threads.guarded(() => parseThread(id, texts.get(path)!, `committed ${path}`))
    : undefined;
  if (!file) return undefined;
  const folded = new Set(file.folded);
  const notes = paths.filter((other) => other !== path).flatMap((note) =>
    threads.guarded(() => parseNote(noteNamed(basename(note))!.id, texts.get(note) ?? "", `committed ${note}`)) ?? []
  );
  const view = applyNotes(file, notes.filter((note) => !folded.has(note.id)).sort(byTime), threads.project.mode);
  return view.isDeleted ? undefined : view;
}
