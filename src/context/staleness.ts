import { ABSENT, changedSince, contentInHead, wasCommitted } from "../git/content.ts";
import { headCommit } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import type { Item } from "../model/item.ts";
import { itemsOf } from "../model/summary.ts";
import type { Thread } from "../model/thread.ts";
import { readRecord } from "../store/local.ts";
import type { Records } from "../store/records.ts";
import type { Threads } from "../store/threads.ts";
import { distinctBy } from "../util/lists.ts";
import { digest, excerpt, listWithin } from "../util/text.ts";
import { isRecordable } from "../workspace/described_files.ts";

/** Answers depend only on HEAD, so git is started once for each commit instead of each conversation. */
const CACHE = "cache/changed.json";
const MAX_CACHED = 5_000;
const PATHS_PER_COMMAND = 300;

/** A file as it was when something was saved about it. */
interface Watched {
  path: string;
  fingerprint?: string;
  /** For a summary from before there were fingerprints: its file, and the commit that it names. */
  since?: { file: string; commit: string };
}

export function staleLine(files: readonly string[]): string {
  return `Possibly stale: commits have changed ${fileNames(files, 300)} since this was saved.`;
}

export function staleRemark(files: readonly string[]): string {
  return `[possibly stale: ${fileNames(files, 130)} changed since]`;
}

/** By thread id, the files of the summary as a whole that later commits have changed. An item's own are left to it. */
export function staleThreads(threads: Threads, all: readonly Thread[]): Map<string, string[]> {
  const watched = all.filter(({ paths }) => paths.length).map((thread): [string, Watched[]] => {
    const own = new Set(itemsOf(thread.summary).flatMap(({ details }) => details?.paths ?? []));
    const since = { file: threads.pathOf(thread.id), commit: thread.commit ?? "" };
    return [
      thread.id,
      thread.paths.filter((path) => !own.has(path))
        .map((path) =>
          Object.hasOwn(thread.fingerprints, path) ? { path, fingerprint: thread.fingerprints[path] } : { path, since }
        ),
    ];
  });
  return changedFiles(threads.records, watched);
}

/** By item, those of its files that later commits have changed. */
export function staleItems(records: Records, items: readonly Item[]): Map<Item, string[]> {
  const watched = items.filter(({ details }) => details?.was).map((item): [Item, Watched[]] => {
    const { paths = [], was = [] } = item.details!;
    return [item, paths.map((path, i) => ({ path, fingerprint: was[i] })).filter(({ fingerprint }) => fingerprint)];
  });
  return changedFiles(records, watched);
}

function fileNames(files: readonly string[], limit: number): string {
  return listWithin(files.map((file) => excerpt(file, 120)), limit);
}

function changedFiles<Subject>(records: Records, subjects: [Subject, Watched[]][]): Map<Subject, string[]> {
  const all = subjects.flatMap(([, watched]) => watched).filter(({ path }) => isRecordable(path));
  const repo = records.store.here;
  const head = repo && all.length ? headCommit(repo) : undefined;
  if (!repo || !head) return new Map();

  const keyOf = ({ path, fingerprint, since }: Watched): string =>
    digest(`${path} ${fingerprint} ${since?.commit} ${since?.file}`);
  const cached = readRecord(records.store, CACHE, { head: "", answers: {} });
  const answers: Record<string, unknown> = cached?.head === head ? cached.answers : {};
  const unknown = distinctBy(all, keyOf).filter((watched) => answers[keyOf(watched)] === undefined);
  const inHead = unknown.length ? headContent(repo, unknown.map(({ path }) => path)) : undefined;
  if (inHead) {
    for (const watched of unknown) answers[keyOf(watched)] = verdictOn(repo, watched, inHead.get(watched.path));
    records.write(CACHE, { head, answers: Object.fromEntries(Object.entries(answers).slice(-MAX_CACHED)) });
  }
  const named = (watched: Watched): string[] => {
    const verdict = answers[keyOf(watched)];
    return verdict === "gone" ? [`${watched.path} (gone)`] : verdict === "changed" ? [watched.path] : [];
  };
  const stale = subjects.map(([subject, watched]): [Subject, string[]] => [subject, watched.flatMap(named)]);
  return new Map(stale.filter(([, files]) => files.length));
}

function headContent(repo: Repo, paths: string[]): Map<string, string> | undefined {
  const content = new Map<string, string>();
  for (const rest = [...new Set(paths)]; rest.length;) {
    const some = rest.splice(0, PATHS_PER_COMMAND);
    const found = contentInHead(repo, some);
    if (!found) return undefined;
    for (const path of some) content.set(path, found(path));
  }
  return content;
}

function verdictOn(repo: Repo, { path, fingerprint = "", since }: Watched, now?: string): "same" | "changed" | "gone" {
  if (since) return changedSince(repo, since.commit, since.file, [path]).length ? "changed" : "same";
  const [summarised = "", committedThen] = fingerprint.split("/");
  // Where HEAD is as it was at the save, either the work is still uncommitted, or it was committed and then undone.
  if (now === summarised || (now === committedThen && !wasCommitted(repo, path, summarised))) return "same";
  return now === ABSENT ? "gone" : "changed";
}
