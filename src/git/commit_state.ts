import { join } from "pathe";
import { statOf } from "../util/files.ts";
import { commitsOf, refFiles } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { gitRecords } from "./run.ts";
import { uncommittedFiles } from "./tracking.ts";

/** Of any file system's times. */
const COARSEST_TICK_MS = 2_000;

/** What has become of some edits. */
export interface CommitState {
  committed: string[];
  /** If none is left to commit, the end of the second in which the last was. Git may ignore one, or it was undone. */
  completedAt?: number;
}

/** For files that were edited after a time. `revisions` are where the commits may be. Undefined if git can't say. */
export function commitStateOf(
  repo: Repo,
  files: readonly string[],
  since: number,
  revisions: readonly string[] = ["--branches", "HEAD"],
): CommitState | undefined {
  // Starting git would take a quarter of a conversation's start, and mostly nothing has been committed.
  const hasMoved = (path: string): boolean => (statOf(path)?.mtime?.getTime() ?? Infinity) > since - COARSEST_TICK_MS;
  if (!refFiles(repo).some(hasMoved)) return { committed: [] };
  const dirty = uncommittedFiles(repo, ...files);
  if (!dirty) return undefined;
  const clean = files.filter((file) => !dirty.includes(join(repo.top, file)));
  const walk = [
    "--format=/%ct",
    "--name-only",
    "--no-renames",
    "--ignore-missing",
    `--max-age=${Math.floor(since / 1_000)}`,
  ];
  const log = clean.length ? gitRecords(repo.top, "log", ...walk, ...revisions, "--", ...clean) ?? [] : [];
  const committed = clean.filter((file) => log.some((record) => record.trim() === file));
  const mayBeStashed = committed.length < files.length && commitsOf(repo, ["refs/stash"])[0] !== undefined;
  const isComplete = committed.length > 0 && !dirty.length && !mayBeStashed;
  return { committed, completedAt: isComplete ? (Number(log[0]!.slice(1)) + 1) * 1_000 : undefined };
}
