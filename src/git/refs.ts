import { join } from "pathe";
import { statOf, textOf } from "../util/files.ts";
import type { Repo } from "./repo.ts";
import { git } from "./run.ts";

const TRUNK_NAMES = ["main", "master", "develop", "trunk"];

export function isCommitId(text: string): boolean {
  return /^[0-9a-f]{7,64}$/.test(text);
}

/** HEAD's commit; undefined before the first one. */
export function headCommit(repo: Repo): string | undefined {
  if (!repo.isDetached) return commitsOf(repo, [`refs/heads/${repo.branch}`])[0];
  const head = textOf(join(repo.gitDir, "HEAD"))?.trim() ?? "";
  return isCommitId(head) ? head : git(repo.top, "rev-parse", "--verify", "--quiet", "HEAD")?.trim();
}

/** For each ref, its commit if it exists. */
export function commitsOf({ top, commonDir }: Repo, refs: readonly string[]): (string | undefined)[] {
  let packed: string | undefined;
  let table: Map<string, string> | undefined;
  return refs.map((ref) => {
    const path = join(commonDir, ref);
    // Git can leave an empty folder where a packed ref's file would be.
    const loose = !ref.includes("..") && statOf(path)?.isFile ? textOf(path)?.trim() : undefined;
    if (loose && isCommitId(loose)) return loose;
    packed ??= textOf(join(commonDir, "packed-refs")) ?? "";
    const end = packed.indexOf(` ${ref}\n`);
    if (end > 0) return packed.slice(packed.lastIndexOf("\n", end) + 1, end);
    table ??= statOf(join(commonDir, "reftable")) ? refTable(top) : new Map();
    return table.get(ref);
  });
}

export function isTrunk(repo: Repo, branch: string): boolean {
  return TRUNK_NAMES.includes(branch) || defaultBranch(repo) === branch;
}

export function isOnTrunk(repo: Repo): boolean {
  return repo.branch !== undefined && isTrunk(repo, repo.branch);
}

/** The branch that is being worked on, unless it is the trunk. */
export function featureBranchOf(repo: Repo | undefined): string | undefined {
  return repo && !isOnTrunk(repo) ? repo.branch : undefined;
}

/** The tips of the trunk, here and on origin. On the trunk itself, what it has is all that counts. */
export function trunkCommits(repo: Repo): string[] {
  const names = new Set([...TRUNK_NAMES, defaultBranch(repo) ?? "main"]);
  const refs = [...names].flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const commits = isOnTrunk(repo) && !repo.isDetached ? [headCommit(repo)] : commitsOf(repo, refs);
  return [...new Set(commits)].filter((commit) => commit !== undefined);
}

/** The current branch's name, and then those that it had before it was renamed, unless they are in use again. */
export function namesOfBranch(repo: Repo | undefined): string[] {
  if (!repo?.branch) return [];
  const path = join(repo.commonDir, "logs/refs/heads", repo.branch);
  const log = statOf(path)?.isFile ? textOf(path) ?? "" : "";
  const former = [...log.matchAll(/\tBranch: renamed refs\/heads\/(\S+) to /gi)].map(([, name]) => name!).reverse();
  const inUse = commitsOf(repo, former.map((name) => `refs/heads/${name}`));
  return [repo.branch, ...former.filter((_, i) => !inUse[i])];
}

/** A local branch's name now, if it is still there under this name or was renamed. */
export function currentNameOf(repo: Repo, name: string): string | undefined {
  if (commitsOf(repo, [`refs/heads/${name}`])[0]) return name;
  const branches = git(repo.top, "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")?.split("\n") ?? [];
  return branches.find((branch) => namesOfBranch({ ...repo, branch }).includes(name));
}

/** The names of the branches here and on every remote, as of the last fetch. Undefined if this clone can't know them. */
export function branchNames(repo: Repo): Set<string> | undefined {
  const fetched = git(repo.top, "config", "--get-regexp", "^remote\\..*\\.fetch$");
  const refs = git(repo.top, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")?.split("\n");
  if (!refs || (fetched && (!fetched.includes("*") || hasFetchedOnlyOne(repo, refs)))) return undefined;
  return new Set(refs.map((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "")));
}

/** CI sets up a remote that has every branch, and fetches one. A clone has the remote's HEAD too, and an origin has pushed. */
function hasFetchedOnlyOne({ commonDir }: Repo, refs: readonly string[]): boolean {
  const remote = refs.filter((ref) => ref.startsWith("refs/remotes/"));
  const hasPushed = remote.some((ref) => textOf(join(commonDir, "logs", ref))?.includes("update by push"));
  return remote.length <= 1 && !hasPushed && statOf(join(commonDir, "FETCH_HEAD")) !== undefined;
}

function defaultBranch({ top, commonDir }: Repo): string | undefined {
  const ref = "refs/remotes/origin/HEAD";
  const target = statOf(join(commonDir, "reftable")) ? git(top, "symbolic-ref", ref) : textOf(join(commonDir, ref));
  return /refs\/remotes\/origin\/(.+)/.exec(target ?? "")?.[1];
}

function refTable(top: string): Map<string, string> {
  const lines = git(top, "for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes")?.split(
    "\n",
  );
  return new Map(lines?.map((line) => line.split(" ") as [string, string]));
}
