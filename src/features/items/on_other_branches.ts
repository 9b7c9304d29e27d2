// The local history is the whole clone's, so it also has threads that are alive on other branches.
import { join, relative } from "pathe";
import { otherCheckouts } from "../../git/repo.ts";
import { isUntracked, keptOnOtherBranches } from "../../git/tracking.ts";
import { conflictLine } from "../../markdown/conflict.ts";
import { documentsIn } from "../../model/documents.ts";
import { resolve } from "../../model/resolve.ts";
import { factsOf, newThread, ROOT } from "../../model/thread.ts";
import type { Source, ViewItem } from "../../model/view.ts";
import { textOfVersion, versionsOf } from "../../store/history.ts";
import { parseThread } from "../../store/thread_file.ts";
import { statOf } from "../../util/files.ts";
import { unlessDamaged } from "../../util/problem.ts";
import { dayOf } from "../../util/time.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Of some threads that this checkout lacks, the items of those that another branch has started and still has. */
export function itemsOnOtherBranches(workspace: Workspace, ids: readonly string[]): ViewItem[] {
  const { store: { repo }, threads } = workspace;
  if (!repo || !ids.length) return [];
  const committed = keptOnOtherBranches(repo, threads.dir);
  const checkouts = otherCheckouts(repo);
  return ids.flatMap((id) => {
    const file = relative(repo.top, threads.pathOf(id));
    const branch = committed.get(file) ??
      checkouts.find((each) => statOf(join(each.top, file)) && isUntracked(each, file))?.branch;
    return branch ? latestItemsOf(workspace, id, branch) : [];
  });
}

function latestItemsOf({ store, project, now }: Workspace, id: string, branch: string): ViewItem[] {
  const version = versionsOf(store, project.id, id).at(-1)!;
  const text = textOfVersion(store, version);
  const thread = conflictLine(text) ? undefined : unlessDamaged(() => parseThread(id, text, version.name));
  if (!thread || thread.status === "abandoned") return [];
  const alone: Source = {
    kind: "project",
    name: project.id,
    threads: [
      { facts: factsOf(newThread(ROOT)), documents: [] },
      { facts: factsOf(newThread(id, { updatedAt: thread.updatedAt })), documents: documentsIn(thread.summary) },
    ],
  };
  return resolve([alone], id, dayOf(now)).items.map((item) => ({
    ...item,
    source: { kind: "branch", name: branch, threads: [] },
    origin: "branch",
    state: item.state === "holds" ? "elsewhere" : item.state,
    isShared: false,
  }));
}
