import { basename, dirname } from "pathe";
import type { Repo } from "../git/repo.ts";
import { filesInHead, textInHead, uncommittedFiles } from "../git/tracking.ts";
import { idFrom } from "../memory/ids.ts";
import { applyNotes } from "../memory/note.ts";
import { itemsOf, type Summary } from "../memory/summary.ts";
import { itemsNotIn } from "../memory/summary_edits.ts";
import type { Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { readRaw } from "../store/files.ts";
import { shownPath } from "../store/locate.ts";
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
export function uncommittedMemory(caller: Caller): Differences {
  const store = requireStore(caller);
  const { repo } = store;
  const changed = repo && uncommittedFiles(repo, store.dir);
  if (!repo || !changed) {
    throw new Problem("Git can't say what is committed here.", "`threadmind history` shows the changes.");
  }
  const committed = filesInHead(repo, store.dir) ?? new Set<string>();
  const others = new Set(changed);
  const found = projectIds(store).flatMap((project) => {
    const threads = new Threads(store, readProject(store, project));
    const groups = Map.groupBy(changed.filter((path) => threadOf(threads, path)), (path) => threadOf(threads, path)!);
    return [...groups].map(([thread, paths]): Differences["threads"][0] => {
      for (const path of paths) others.delete(path);
      const [before, after] = [committedView(threads, repo, thread, committed, paths), threads.find(thread)];
      const [was, is] = after?.damage ? [[], []] : [before?.summary ?? [], after?.summary ?? []];
      return {
        project,
        thread,
        state: after?.damage ? "damaged" : !after ? "deleted" : before ? "changed" : "new",
        files: paths.map((path) => shownPath(store, path)),
        fields: after?.damage ? [explain(after.damage)] : before && after ? changedFields(before, after) : [],
        added: listed(itemsNotIn(is, was)),
        removed: listed(itemsNotIn(was, is)),
      };
    });
  });
  return { threads: found, otherFiles: [...others].map((path) => shownPath(store, path)) };
}

function threadOf(threads: Threads, path: string): string | undefined {
  if (dirname(path) === threads.notes.dir) return noteNamed(basename(path))?.thread;
  return dirname(path) === threads.dir && path.endsWith(".md") ? idFrom(basename(path).slice(0, -3)) : undefined;
}

function committedView(
  threads: Threads,
  repo: Repo,
  id: string,
  committed: Set<string>,
  changed: string[],
): Thread | undefined {
  const read = (path: string): string =>
    (changed.includes(path) ? textInHead(repo, path) : readRaw(threads.store, path)) ?? "";
  const path = threads.pathOf(id);
  const file = committed.has(path) ? threads.guarded(() => parseThread(id, read(path), `HEAD:${path}`)) : undefined;
  if (!file) return undefined;
  const notes = [...committed].filter((other) => other !== path && threadOf(threads, other) === id)
    .flatMap((note) =>
      threads.guarded(() => parseNote(noteNamed(basename(note))!.id, read(note), `HEAD:${note}`)) ?? []
    );
  const view = applyNotes(
    file,
    notes.filter((note) => !file.folded.includes(note.id)).sort(byTime),
    threads.project.mode,
  );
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
