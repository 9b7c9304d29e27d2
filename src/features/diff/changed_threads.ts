import { gitRefusal } from "../../git/refusal.ts";
import type { Repo } from "../../git/repo.ts";
import { filesChangedSince, filesInCommit, filesInHead, forkPoint, uncommittedFiles } from "../../git/tracking.ts";
import type { Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { CommittedThreads, threadAtPath } from "../../store/committed.ts";
import type { Store } from "../../store/locate.ts";
import { projectIds } from "../../store/projects.ts";
import { explain, Problem } from "../../util/problem.ts";
import { excerpt, shellWord } from "../../util/text.ts";
import { requireStore } from "../../workspace/access.ts";
import { workspaceOf } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A thread whose file or notes differ from a commit's. */
export interface ChangedThread {
  workspace: Workspace;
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
export function changesSince(caller: Caller, ref?: string): Changes {
  const store = requireStore(caller);
  const base = baseOf(store, ref);
  const changed = projectIds(store).flatMap((id) => changedIn(workspaceOf(store, id, caller.clock()), base));
  const ofThreads = new Set(changed.flatMap(({ files }) => files));
  return { store, changed, otherFiles: base.differing.filter((path) => !ofThreads.has(path)) };
}

function changedIn(workspace: Workspace, { repo, commit, files, differing }: Base): ChangedThread[] {
  const { threads } = workspace;
  const byThread = Map.groupBy(differing, (path) => threadAtPath(threads, path));
  const ids = [...byThread.keys()].filter((id) => id !== undefined);
  const committed = new CommittedThreads(threads, repo, commit, files).read(ids);
  if (!committed) {
    throw gitRefusal(repo) ?? new Problem(
      "This partial clone lacks the memory's earlier content, and ThreadMind never fetches.",
      `This fetches it: git diff --stat ${commit} -- ${shellWord(threads.store.dir)}`,
    );
  }
  const before = new Map(committed.map((thread) => [thread.id, thread]));
  return ids.map((id) => ({
    workspace,
    id,
    files: byThread.get(id)!,
    before: before.get(id),
    after: threads.find(id),
  }));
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
