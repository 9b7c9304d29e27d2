import { dirname, join, resolve } from "pathe";
import { findRepo } from "../../git/repo.ts";
import type { Caller } from "../../session/caller.ts";
import type { PastText, TranscriptArchive } from "../../session/journal/past.ts";
import { prepared } from "../../session/journal/prepare.ts";
import { isOurCommand } from "../../session/journal/words.ts";
import type { Store } from "../../store/locate.ts";
import { masked } from "../../store/secrets.ts";
import { entriesOf, textOf } from "../../util/files.ts";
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
  /** Told of each line: about how many bytes it had, or nothing if it was too long to read. */
  onLine(size: number | undefined): void;
}

/** The user's words and the summaries in a transcript. One that began in another repository is read no further. */
export async function* keptIn({ history, path }: Transcript, scan: Scan): AsyncGenerator<Kept> {
  const rowOf = history.reader();
  let cwd: string | undefined;
  let forkOf: string | undefined;
  for await (const line of streamedLines(path)) {
    scan.onLine(line?.length);
    const row = line ? rowOf(line) : undefined;
    if (!row) continue;
    if (row.isDelegated || (!cwd && row.cwd && !scan.isOurs(row.cwd))) return;
    cwd = row.cwd || cwd;
    forkOf ||= row.forkOf;
    if (!cwd || !scan.isOurs(cwd)) continue;
    for (const past of row.texts ?? []) {
      const text = past.at > 0 && storable(past, scan.caller);
      if (text) yield { ...past, text, forkOf };
    }
  }
}

function storable({ kind, text }: PastText, caller: Caller): string | undefined {
  if (kind === "summary") return masked(text.trim());
  if (isOurCommand(text, caller)) return undefined;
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

/** Git lists a worktree whose folder was deleted until it is pruned. */
function worktreesOf(commonDir: string): string[] {
  return entriesOf(join(commonDir, "worktrees")).flatMap(({ name }) => {
    const dir = join(commonDir, "worktrees", name);
    const dotGit = textOf(join(dir, "gitdir"))?.trim();
    return dotGit ? [canonical(dirname(resolve(dir, dotGit)))] : [];
  });
}
