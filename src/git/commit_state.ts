import { statOf } from "../util/files.ts";
import { refFiles } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { gitRecords } from "./run.ts";

/** Of any file system's times. */
const COARSEST_TICK_MS = 2_000;

/** What has become of some edits. A file is in neither list if git ignores it, or the edit was undone. */
export interface CommitState {
  dirty: string[];
  committed: string[];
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
  if (!refFiles(repo).some(hasMoved)) return { dirty: [...files], committed: [] };
  const options = ["--porcelain", "--no-renames", "--untracked-files=all"];
  const dirty = gitRecords(repo.top, "status", ...options, "--", ...files)?.map((record) => record.slice(3));
  if (!dirty) return undefined;
  const clean = files.filter((file) => !dirty.includes(file));
  const walk = [
    "--format=",
    "--name-only",
    "--no-renames",
    "--ignore-missing",
    `--max-age=${Math.floor(since / 1_000)}`,
  ];
  const changed = clean.length ? gitRecords(repo.top, "log", ...walk, ...revisions, "--", ...clean) : [];
  return { dirty, committed: clean.filter((file) => changed?.some((each) => each.trim() === file)) };
}
