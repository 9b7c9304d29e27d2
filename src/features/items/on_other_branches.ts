// The local history is the whole clone's, so it also has items that are alive on other branches.
import { join, relative } from "pathe";
import { headCommit } from "../../git/refs.ts";
import { otherCheckouts, type Repo } from "../../git/repo.ts";
import { changedOnOtherBranches, filesInCommit, uncommittedFiles } from "../../git/tracking.ts";
import { documentsIn } from "../../model/documents.ts";
import { resolve } from "../../model/resolve.ts";
import { factsOf, newThread, ROOT, type Thread } from "../../model/thread.ts";
import type { Source, ViewItem } from "../../model/view.ts";
import { CommittedThreads, threadAtPath } from "../../store/committed.ts";
import { storeAt } from "../../store/locate.ts";
import { Threads } from "../../store/threads.ts";
import { dayOf } from "../../util/time.ts";
import { traceOfWords, Traces } from "../../view/sources/traces.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Of some items that this checkout lacks, those that another branch has and this one has never had. */
export function itemsOnOtherBranches(workspace: Workspace, lacking: readonly ViewItem[]): ViewItem[] {
  const { store: { repo }, threads, now } = workspace;
  if (!repo || !lacking.length) return [];
  const ids = [...new Set(lacking.map(({ thread }) => thread.id))];
  const keys = new Set(lacking.map(({ document }) => document.key));
  const checkouts = otherCheckouts(repo);
  const committed = changedOnOtherBranches(repo, threads.store.dir);
  const branches = new Set([...committed.keys(), ...checkouts.flatMap(({ branch }) => branch ?? [])]);

  const found = [...branches].flatMap((branch) => {
    const checkout = checkouts.find((each) => each.branch === branch);
    const changed = [...committed.get(branch) ?? [], ...checkout ? uncommittedIn(checkout, threads) : []];
    const changedIds = new Set(changed.map((file) => threadAtPath(threads, join(repo.top, file))));
    const wanted = ids.filter((id) => changedIds.has(id));
    if (!wanted.length) return [];
    const read = checkout ? threadsIn(checkout, threads, wanted) : threadsAtTip(branch, threads, wanted);
    return read.flatMap((thread) => itemsOf(thread, branch, now)).filter(({ document }) => keys.has(document.key));
  });
  return [...Map.groupBy(found, ({ thread }) => thread.id)].flatMap(([id, items]) => neverHere(workspace, id, items));
}

/** From its top. */
function uncommittedIn(checkout: Repo, { store }: Threads): string[] {
  const files = uncommittedFiles(checkout, relative(store.repo!.top, store.dir)) ?? [];
  return files.map((file) => relative(checkout.top, file));
}

function threadsIn({ top }: Repo, { store, project }: Threads, ids: readonly string[]): Thread[] {
  const theirs = new Threads(storeAt(join(top, relative(store.repo!.top, store.root))), project);
  return ids.flatMap((id) => theirs.find(id) ?? []);
}

function threadsAtTip(branch: string, threads: Threads, ids: readonly string[]): Thread[] {
  const { repo, dir } = threads.store;
  const tip = `refs/heads/${branch}`;
  return new CommittedThreads(threads, repo!, tip, filesInCommit(repo!, tip, dir) ?? []).read(ids) ?? [];
}

function itemsOf({ id, status, summary, updatedAt }: Thread, branch: string, now: number): ViewItem[] {
  if (status === "abandoned") return [];
  const own = { facts: factsOf(newThread(id, { updatedAt })), documents: documentsIn(summary) };
  const above = id === ROOT ? [] : [{ facts: factsOf(newThread(ROOT)), documents: [] }];
  const alone: Source = { kind: "project", name: "", threads: [...above, own] };
  return resolve([alone], id, dayOf(now)).items.map((item) => ({
    ...item,
    source: { kind: "branch", name: branch, threads: [] },
    origin: "branch",
    state: item.state === "holds" ? "elsewhere" : item.state,
    isShared: false,
  }));
}

/** A branch that is behind, or was squashed and kept, still has what has been retracted here. */
function neverHere({ records, threads, store }: Workspace, id: string, items: readonly ViewItem[]): ViewItem[] {
  const oldest = items.map(({ document }) => document.details.at ?? "").sort()[0]!;
  const had = new Traces(records, threads, id, oldest).upTo("HEAD, for the history", headCommit(store.repo!));
  return items.filter(({ document }) => !had.has(traceOfWords(document.text.split("\n")[0]!)));
}
