import { dirname, join, resolve } from "pathe";
import { addressOf, originOf } from "../../git/origin.ts";
import { isCommitId } from "../../git/refs.ts";
import { findRepo, type Repo } from "../../git/repo.ts";
import { git } from "../../git/run.ts";
import type { Caller } from "../../session/caller.ts";
import type { NotedCheckout, PastText, TranscriptArchive } from "../../session/journal/past.ts";
import { prepared } from "../../session/journal/prepare.ts";
import { commandPrefixesOf, isOurCommand } from "../../session/journal/words.ts";
import type { Store } from "../../store/locate.ts";
import { masked } from "../../store/secrets.ts";
import { entriesOf, statOf, textOf } from "../../util/files.ts";
import { canonical, isWithin } from "../../util/paths.ts";
import { streamedLines } from "../../util/streamed_lines.ts";

export interface Transcript {
  agent: string;
  history: TranscriptArchive;
  path: string;
  conversation: string;
  size: number;
  createdAt: number;
}

/** A text as it may be stored. */
export interface Kept extends PastText {
  forkOf?: string;
}

export interface Scan {
  caller: Caller;
  isOurs(cwd: string): boolean;
  wasOurs(cwd: string, checkout: NotedCheckout): boolean;
  /** Told of each line: about how many bytes it had, or nothing if it was too long to read. */
  onLine(size: number | undefined): void;
}

/** The user's words and the summaries in a transcript. One that began in another repository is read no further. */
export async function* keptIn({ history, path }: Transcript, scan: Scan): AsyncGenerator<Kept> {
  const rowOf = history.reader();
  let cwd: string | undefined;
  let forkOf: string | undefined;
  let removed: string | undefined;
  const isOurs = (dir: string): boolean => (removed !== undefined && isWithin(removed, dir)) || scan.isOurs(dir);
  for await (const line of streamedLines(path)) {
    scan.onLine(line?.length);
    const row = line ? rowOf(line) : undefined;
    if (!row) continue;
    if (!cwd && row.cwd && row.checkout && scan.wasOurs(row.cwd, row.checkout)) removed = row.cwd;
    if (row.isDelegated || (!cwd && row.cwd && !isOurs(row.cwd))) return;
    cwd = row.cwd || cwd;
    forkOf ||= row.forkOf;
    if (!cwd || !isOurs(cwd)) continue;
    for (const past of row.texts ?? []) {
      const text = past.at > 0 && storable(past, scan.caller);
      if (text) yield { ...past, text, forkOf };
    }
  }
}

function storable({ kind, text }: PastText, caller: Caller): string | undefined {
  if (kind === "summary") return masked(text.trim());
  if (isOurCommand(text, commandPrefixesOf(caller))) return undefined;
  const [entry] = prepared(caller, [{ kind, text: text.trim() }]);
  return entry?.text;
}

/** Tells whether a directory, which may be gone by now, is in this repository or one of its worktrees. */
export function directoryTest({ root, repo }: Store): (cwd: string) => boolean {
  const tops = repo ? worktreesOf(repo.commonDir) : [root];
  const isOurs = (dir: string): boolean => {
    const found = findRepo(dir);
    if (found && found.commonDir === repo?.commonDir) return true;
    return tops.some((top) => isWithin(top, dir) && !(found && isWithin(top, found.top)));
  };
  const answers = new Map<string, boolean>();
  return (cwd) => {
    try {
      if (!answers.has(cwd)) answers.set(cwd, isOurs(canonical(cwd)));
    } catch {
      // Such as another user's folder, or a path that can't be one.
      answers.set(cwd, false);
    }
    return answers.get(cwd)!;
  };
}

/** Tells whether a directory that is gone, and that git has forgotten, was a checkout of this repository. */
export function removedCheckoutTest({ repo }: Store): Scan["wasOurs"] {
  const origin = repo && originOf(repo).address;
  return (cwd, { url, commit }) => {
    if (!repo || !isGone(cwd)) return false;
    const address = addressOf(url);
    // A fork has the same commits, and is another project.
    return origin && address ? origin === address : hasCommit(repo, commit);
  };
}

function isGone(dir: string): boolean {
  try {
    return !statOf(dir);
  } catch {
    // Such as another user's folder.
    return false;
  }
}

function hasCommit({ top }: Repo, commit: string): boolean {
  return isCommitId(commit) && git(top, "rev-parse", "--quiet", "--verify", `${commit}^{commit}`) !== undefined;
}

/** Git lists a worktree whose folder was deleted until it is pruned. */
function worktreesOf(commonDir: string): string[] {
  return entriesOf(join(commonDir, "worktrees")).flatMap(({ name }) => {
    const dir = join(commonDir, "worktrees", name);
    const dotGit = textOf(join(dir, "gitdir"))?.trim();
    return dotGit ? [canonical(dirname(resolve(dir, dotGit)))] : [];
  });
}
