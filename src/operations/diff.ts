import { basename } from "pathe";
import { gitRefusal } from "../git/refusal.ts";
import type { Repo } from "../git/repo.ts";
import { filesInHead, textsInCommit, uncommittedFiles } from "../git/tracking.ts";
import { idFrom } from "../memory/ids.ts";
import { applyNotes } from "../memory/note.ts";
import { itemsOf, type Summary } from "../memory/summary.ts";
import { itemsNotIn } from "../memory/summary_edits.ts";
import type { Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { shownPath, type Store } from "../store/locate.ts";
import { parseNote } from "../store/note_file.ts";
import { byTime, noteNamed } from "../store/notes.ts";
import { projectIds, readProject } from "../store/projects.ts";
import { parseThread } from "../store/thread_file.ts";
import { Threads } from "../store/threads.ts";
import { explain, Problem } from "../util/problem.ts";
import { requireStore } from "../workspace/open.ts";

export interface Differences {
  threads: {
    project: string;
    thread: string;
    state: "new" | "changed" | "deleted" | "damaged";
    files: string[];
    fields: string[];
    added: Listed[];
    removed: Listed[];
  }[];
  otherFiles: string[];
}

interface Listed {
  section: string;
  text: string;
}

/** What committing the store now would change for its readers, whether that is in thread files or in notes. */
export async function uncommittedMemory(caller: Caller): Promise<Differences> {
  const store = requireStore(caller);
  const { repo } = store;
  const changed = repo && uncommittedFiles(repo, store.dir);
  const committed = repo && filesInHead(repo, store.dir);
  if (!repo || !changed || !committed) {
    const refusal = repo && gitRefusal(repo);
    throw new Problem(
      "Git can't say what is committed here.",
      refusal ? explain(refusal) : "`threadmind history` shows the changes.",
    );
  }
  return await differencesFrom(store, { repo, commit: "HEAD", files: committed }, changed);
}

/** A commit, and the store's files in it. */
interface Base {
  repo: Repo;
  commit: string;
  files: ReadonlySet<string>;
}

async function differencesFrom(store: Store, base: Base, changed: readonly string[]): Promise<Differences> {
  const others = new Set(changed);
  const found: Differences["threads"] = [];
  for (const project of projectIds(store)) {
    const threads = new Threads(store, readProject(store, project));
    const byThread = (paths: Iterable<string>): Map<string | undefined, string[]> =>
      Map.groupBy(paths, (path) => threadOf(threads, path));
    const [now, then] = [byThread(changed), byThread(base.files)];
    const ids = [...now.keys()].filter((id) => id !== undefined);
    const texts = await textsInCommit(base.repo, base.commit, ids.flatMap((id) => then.get(id) ?? []));
    for (const id of ids) {
      for (const path of now.get(id)!) others.delete(path);
      const [before, after] = [viewFrom(threads, id, then.get(id) ?? [], texts), threads.find(id)];
      const [was, is] = after?.damage ? [[], []] : [before?.summary ?? [], after?.summary ?? []];
      found.push({
        project,
        thread: id,
        state: after?.damage ? "damaged" : !after ? "deleted" : before ? "changed" : "new",
        files: now.get(id)!.map((path) => shownPath(store, path)),
        fields: after?.damage ? [explain(after.damage)] : before && after ? changedFields(before, after) : [],
        added: listed(itemsNotIn(is, was)),
        removed: listed(itemsNotIn(was, is)),
      });
    }
  }
  return { threads: found, otherFiles: [...others].map((path) => shownPath(store, path)) };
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

function changedFields(before: Thread, after: Thread): string[] {
  return (["title", "parentId", "status", "mergedInto", "branch", "paths"] as const)
    .map((key) => [key, String(before[key] ?? "") || "none", String(after[key] ?? "") || "none"])
    .filter(([, was, is]) => was !== is).map(([key, was, is]) => `${key}: ${was} → ${is}`);
}

function listed(summary: Summary): Listed[] {
  return itemsOf(summary).map(({ section, wording }) => ({
    section: section.replace(/^#/, "") || "text",
    text: wording,
  }));
}
