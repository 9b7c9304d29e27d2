import { ABSENT, changedSince, contentInHead, wasCommitted } from "../git/content.ts";
import { headCommit } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { isLasting } from "../markdown/sections.ts";
import { shownPathOfItem } from "../model/document.ts";
import { itemsOf } from "../model/summary.ts";
import type { Thread } from "../model/thread.ts";
import { cachedAnswers } from "../store/cache.ts";
import type { Records } from "../store/records.ts";
import { digest, excerpt, listWithin } from "../util/text.ts";
import { isRecordable } from "../workspace/checkout_paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

const PATHS_PER_COMMAND = 300;

/** A file as it was when something was saved about it. */
interface Watched {
  path: string;
  fingerprint?: string;
  /** For a summary from before there were fingerprints: its file, and the commit that it names. */
  since?: { file: string; commit: string };
}

export function staleLine(files: readonly string[]): string {
  const names = listWithin(files.map((file) => excerpt(file, 120)), 300);
  return `Possibly stale: commits have changed ${names} since this was saved.`;
}

/**
 * By thread id, the files of its summary that later commits have changed. That bears only on where the work stands, so a
 * thread with nothing but lasting items has none.
 */
export function staleThreads({ threads, records }: Workspace, all: readonly Thread[]): Map<string, string[]> {
  const hasState = ({ summary }: Thread): boolean => itemsOf(summary).some(({ section }) => !isLasting(section));
  const watched = all.filter((thread) => thread.paths.length && hasState(thread)).map((thread): [string, Watched[]] => {
    const { id, paths, fingerprints, commit = "" } = thread;
    const since = { file: threads.pathOf(id), commit };
    return [
      id,
      paths.map((path) =>
        Object.hasOwn(fingerprints, path) ? { path, fingerprint: fingerprints[path] } : { path, since }
      ),
    ];
  });
  return changedFiles(records, watched);
}

function changedFiles(records: Records, subjects: [string, Watched[]][]): Map<string, string[]> {
  const all = subjects.flatMap(([, watched]) => watched).filter(({ path }) => isRecordable(path));
  const repo = records.store.here;
  const head = repo && all.length ? headCommit(repo) : undefined;
  if (!repo || !head) return new Map();

  const keyOf = ({ path, fingerprint, since }: Watched): string =>
    digest(`${path} ${fingerprint} ${since?.commit} ${since?.file}`);
  const byKey = new Map(all.map((watched) => [keyOf(watched), watched]));
  // Answers depend only on HEAD, so git is started once for each commit instead of each conversation.
  const verdicts = cachedAnswers(records, `changed-${digest(repo.top)}`, head, [...byKey.keys()], (keys) => {
    const inHead = headContent(repo, keys.map((key) => byKey.get(key)!.path));
    return inHead ? keys.map((key) => [key, verdictOn(repo, byKey.get(key)!, inHead.get(byKey.get(key)!.path))]) : [];
  });
  const named = (watched: Watched): string[] => {
    const verdict = verdicts.get(keyOf(watched));
    if (verdict === "gone") return [`${shownPathOfItem(watched.path)} (gone)`];
    return verdict === "changed" ? [watched.path] : [];
  };
  const stale = subjects.map(([subject, watched]): [string, string[]] => [subject, watched.flatMap(named)]);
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
