import { ABSENT, changedSince, contentInHead, wasCommitted } from "../git/content.ts";
import { headCommit, type Repo } from "../git/repo.ts";
import type { Thread } from "../memory/thread.ts";
import { readRecord } from "../store/local.ts";
import type { Threads } from "../store/threads.ts";
import { digest, excerpt, listWithin } from "../util/text.ts";
import { isRecordable } from "../workspace/described_files.ts";

const CACHE = "cache/stale.json";
const CACHE_SHAPE = { answers: [{ key: "", files: [""] }] };
const MAX_CACHED = 200;
const PATHS_PER_COMMAND = 300;

export function staleLine(files: readonly string[]): string {
  const names = listWithin(files.map((file) => excerpt(file, 120)), 300);
  return `Possibly stale: commits have changed ${names} since this was saved.`;
}

/**
 * By thread id, the files that later commits have left different from what was summarised. The answer depends only on
 * HEAD and the thread's header, so it is cached, and git is started once for each commit instead of each conversation.
 */
export function staleFiles(
  threads: Threads,
  all: readonly Thread[],
): Map<string, string[]> {
  const { store, records } = threads;
  const described = all.filter(({ paths }) => paths.some(isRecordable));
  const repo = store.here;
  const head = repo && described.length ? headCommit(repo) : undefined;
  if (!repo || !head) return new Map();

  const keyOf = (thread: Thread): string =>
    digest(JSON.stringify([head, thread.id, thread.commit, thread.paths, thread.fingerprints]));
  const answers = new Map(readRecord(store, CACHE, CACHE_SHAPE)?.answers.map(({ key, files }) => [key, files]));
  const unknown = described.filter((thread) => !answers.has(keyOf(thread)));
  const inHead = unknown.length
    ? headContent(repo, unknown.flatMap(({ paths }) => paths.filter(isRecordable)))
    : undefined;
  if (inHead) {
    for (const thread of unknown) answers.set(keyOf(thread), examine(repo, thread, threads.pathOf(thread.id), inHead));
    const kept = [...answers].slice(-MAX_CACHED).map(([key, files]) => ({ key, files }));
    records.write(CACHE, { answers: kept });
  }
  const stale = described.map((thread): [string, string[]] => [thread.id, answers.get(keyOf(thread)) ?? []]);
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

function examine(repo: Repo, thread: Thread, file: string, inHead: Map<string, string>): string[] {
  const paths = thread.paths.filter(isRecordable);
  const older = paths.filter((path) => !Object.hasOwn(thread.fingerprints, path));
  const changed = older.length ? changedSince(repo, thread.commit ?? "", file, older) : [];
  return paths.filter((path) => {
    if (older.includes(path)) return changed.includes(path);
    const [summarised = "", committedThen] = thread.fingerprints[path]!.split("/");
    const now = inHead.get(path);
    if (now === summarised) return false;
    // HEAD is as it was at the save: either the work is still uncommitted, or it was committed and then undone.
    return now !== committedThen || wasCommitted(repo, path, summarised);
  }).map((path) => inHead.get(path) === ABSENT && !older.includes(path) ? `${path} (gone)` : path);
}
