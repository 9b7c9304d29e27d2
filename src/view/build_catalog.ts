import { refFiles } from "../git/refs.ts";
import { gitRefusal } from "../git/refusal.ts";
import { gitTroubles } from "../git/run.ts";
import { filesInCommit } from "../git/tracking.ts";
import type { Document } from "../model/document.ts";
import { documentsOf } from "../model/documents.ts";
import { factsOf, ROOT } from "../model/thread.ts";
import { writeCache } from "../store/cache.ts";
import { threadAtPath } from "../store/committed.ts";
import { oldFilePath } from "../store/legacy/old_tree.ts";
import { localPath } from "../store/local.ts";
import type { Records } from "../store/records.ts";
import { sharedRulesName } from "../store/shared_rules.ts";
import { fileStampOf, stampBeforeReading } from "../store/stamp.ts";
import type { Threads } from "../store/threads.ts";
import { statOf } from "../util/files.ts";
import { elementsOf } from "../util/lists.ts";
import { explain } from "../util/problem.ts";
import { compare, digest } from "../util/text.ts";
import { dayOf } from "../util/time.ts";
import { Catalog, catalogName, type CataloguedThread, occasionOf, type StoredCatalog } from "./catalog.ts";
import { branchSources } from "./sources/branches.ts";
import { landedAmong } from "./sources/landed.ts";
import { catalogued, neighboursOf } from "./sources/neighbours.ts";
import { carriedBy } from "./sources/old_merges.ts";
import { segmentOf } from "./sources/project.ts";

/** Reads what has changed since the `previous` catalog, asks git, and stores the result. */
export function buildCatalog(records: Records, threads: Threads, now: number, previous?: Catalog): Catalog {
  const { store, project } = threads;
  const { repo } = store;
  const troubles = gitTroubles();
  const watched: StoredCatalog["watched"] = [];
  // Stamped before they are read, so that a change made meanwhile leaves the catalog outdated rather than wrong.
  const watch = (paths: string[]): void => void watched.push({ paths, stamp: stampBeforeReading(paths) });
  const watchContent = (paths: string[]): void => void watched.push({ paths, ...fileStampOf(paths) });

  const oldTree = oldFilePath(store, "trees", project.id);
  const hasOldTree = statOf(oldTree) !== undefined;
  watch([threads.dir, threads.notes.dir, ...hasOldTree ? [oldTree] : []]);
  if (repo) watch([...refFiles(repo), localPath(store, sharedRulesName(threads))]);
  threads.refresh();

  const listed = idsIn(threads).map((id) => {
    const notes = threads.notes.files(id).map(({ path }) => path).sort();
    return {
      id,
      notes: notes.length ? notes : undefined,
      file: fileStampOf([threads.pathOf(id), ...notes], previous?.find(id)),
    };
  });
  // These are read from more than their own files.
  const isUnusual = hasOldTree || repo?.midway !== undefined;
  const edition = isUnusual ? JSON.stringify(watched) : project.mode;
  const reusable = previous?.stored.edition === edition ? previous : undefined;
  const plain = listed.flatMap(({ id, notes, file }): CataloguedThread[] => {
    const known = reusable?.find(id);
    if (known?.stamp === file.stamp && known.content === file.content) {
      return [{ ...known, isRacy: file.isRacy, hasLanded: undefined }];
    }
    const thread = threads.find(id);
    return thread ? [{ ...factsOf(thread), carried: carriedBy(records, threads, thread), notes, ...file }] : [];
  }).sort((a, b) => compare(a.updatedAt, b.updatedAt) || compare(a.id, b.id));

  const { landed, isGuess } = landedAmong(records, threads, plain);
  const all = plain.map((thread) => landed.has(thread.id) ? { ...thread, hasLanded: true } : thread);
  const root = all.find(({ id }) => id === ROOT)!;
  const reader = { records, dir: threads.dir, edition, documentsOf: () => documentsOf(threads.find(ROOT)!) };
  const rootItems = (): readonly Document[] => elementsOf(segmentOf(reader, [root]).documents);
  const others = root.isDamaged ? [] : branchSources(records, threads, { rootItems, watch, watchContent, now });

  const neighbours = neighboursOf(store, project, root.createdAt).map((each) => catalogued(each, previous));

  const hasGitFailed = isGuess || gitTroubles() > troubles;
  const refusal = hasGitFailed ? gitRefusal(repo!) : undefined;
  const occasion = occasionOf(store, project, now);
  const version = digest(
    JSON.stringify([
      dayOf(now),
      edition,
      [...all, ...neighbours].map((each) => ({ ...each, isRacy: undefined })),
      others,
    ]),
  );
  const stored: StoredCatalog = {
    threads: all,
    others,
    neighbours,
    watched,
    occasion,
    edition,
    version,
    gitFault: refusal && explain(refusal),
  };
  if (!hasGitFailed) writeCache(records, catalogName(threads.dir), "", stored);
  return new Catalog(stored, threads.dir);
}

/** With those that a rebase or a bisect has taken away for now. */
function idsIn(threads: Threads): string[] {
  const { repo } = threads.store;
  const onBranch = repo?.midway && repo.branch ? filesInCommit(repo, `refs/heads/${repo.branch}`, threads.dir) : [];
  const away = [...onBranch ?? []].flatMap((path) => threadAtPath(threads, path) ?? []);
  return [...new Set([...threads.ids(), ...away])];
}
