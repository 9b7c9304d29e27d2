import { basename, dirname, join, resolve } from "pathe";
import { statOf, textOf } from "../util/files.ts";
import { canonical, upwardsFrom } from "../util/paths.ts";
import { git } from "./run.ts";

/** A checkout, read from git's own files: starting git would cost more than all the rest of a hook. */
export interface Repo {
  top: string;
  gitDir: string;
  /** Shared by all the worktrees of a repository. */
  commonDir: string;
  /** Absent on a detached HEAD. */
  branch?: string;
}

const TRUNK_NAMES = ["main", "master", "develop", "trunk"];

export function findRepo(dir: string): Repo | undefined {
  for (const top of upwardsFrom(dir)) {
    const dotGit = join(top, ".git");
    const info = statOf(dotGit);
    if (!info) continue;
    const gitDir = info.isFile ? pointedAt(top, textOf(dotGit)?.replace(/^gitdir:/, "")) : dotGit;
    const head = textOf(join(gitDir, "HEAD"));
    if (head === undefined) continue;
    const commonDir = info.isFile ? pointedAt(gitDir, textOf(join(gitDir, "commondir"))) : gitDir;
    const named = /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
    // A repository that keeps its refs in a reftable leaves this placeholder in HEAD.
    const branch = named === ".invalid" ? git(top, "branch", "--show-current")?.trim() || undefined : named;
    return { top, gitDir, commonDir, branch };
  }
  return undefined;
}

/** The top of the main checkout, if `repo` is a linked worktree of one. */
export function mainCheckoutOf({ gitDir, commonDir }: Repo): string | undefined {
  return gitDir !== commonDir && basename(commonDir) === ".git" ? dirname(commonDir) : undefined;
}

export function isOnTrunk({ top, commonDir, branch }: Repo): boolean {
  if (!branch) return false;
  if (TRUNK_NAMES.includes(branch)) return true;
  const ref = "refs/remotes/origin/HEAD";
  const target = statOf(join(commonDir, "reftable")) ? git(top, "symbolic-ref", ref) : textOf(join(commonDir, ref));
  return target?.trim().replace(/^ref: /, "") === `refs/remotes/origin/${branch}`;
}

/** The checked-out branch, unless it is the trunk. */
export function featureBranchOf(repo: Repo | undefined): string | undefined {
  return repo && !isOnTrunk(repo) ? repo.branch : undefined;
}

/** HEAD's commit; undefined before the first one. */
export function headCommit({ top, gitDir, commonDir, branch }: Repo): string | undefined {
  const loose = textOf(branch ? join(commonDir, "refs/heads", branch) : join(gitDir, "HEAD"))?.trim();
  if (loose && isCommitId(loose)) return loose;
  const packed = textOf(join(commonDir, "packed-refs")) ?? "";
  const end = loose ? -1 : packed.indexOf(` refs/heads/${branch}\n`);
  if (end > 0) return packed.slice(packed.lastIndexOf("\n", end) + 1, end);
  if (!loose && !statOf(join(commonDir, "reftable"))) return undefined;
  return git(top, "rev-parse", "--verify", "--quiet", "HEAD")?.trim();
}

export function isCommitId(text: string): boolean {
  return /^[0-9a-f]{7,64}$/.test(text);
}

function pointedAt(base: string, pointer = ""): string {
  return canonical(resolve(base, pointer.trim()));
}
