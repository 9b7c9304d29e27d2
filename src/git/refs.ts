import { join } from "pathe";
import { entriesOf, statOf, textOf } from "../util/files.ts";
import { askReftable, hasReftable, tableRefs } from "./reftable.ts";
import type { Repo } from "./repo.ts";
import { git } from "./run.ts";
import { TRUNK_NAMES } from "./trunk_names.ts";

export function isCommitId(text: string): boolean {
  return /^[0-9a-f]{7,64}$/.test(text);
}

/** HEAD's commit; undefined before the first one. */
export function headCommit(repo: Repo): string | undefined {
  if (!repo.isDetached) return commitsOf(repo, [`refs/heads/${repo.branch}`])[0];
  const head = textOf(`${repo.gitDir}/HEAD`)?.trim() ?? "";
  return isCommitId(head) ? head : git(repo.top, "rev-parse", "--verify", "--quiet", "HEAD")?.trim();
}

/** For each ref, its commit if it exists. */
export function commitsOf(repo: Repo, refs: readonly string[]): (string | undefined)[] {
  const { commonDir } = repo;
  let packed: string | undefined;
  let table: Map<string, { commit?: string }> | undefined;
  return refs.map((ref) => {
    const path = `${commonDir}/${ref}`;
    // Git can leave an empty folder where a packed ref's file would be.
    const loose = !ref.includes("..") && statOf(path)?.isFile ? textOf(path)?.trim() : undefined;
    if (loose && isCommitId(loose)) return loose;
    packed ??= textOf(`${commonDir}/packed-refs`) ?? "";
    const end = packed.indexOf(` ${ref}\n`);
    if (end > 0) return packed.slice(packed.lastIndexOf("\n", end) + 1, end);
    table ??= hasReftable(repo) ? tableRefs(repo) : new Map();
    return table.get(ref)?.commit;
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

/** The trunk's branches, here and on origin. */
export function trunkTips(repo: Repo): { branch: string; ref: string; commit: string }[] {
  const branches = [...new Set([...TRUNK_NAMES, defaultBranch(repo) ?? "main"])];
  const refs = branches.flatMap((branch) =>
    [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`].map((ref) => ({ branch, ref }))
  );
  const commits = commitsOf(repo, refs.map(({ ref }) => ref));
  return refs.flatMap((tip, i) => commits[i] ? { ...tip, commit: commits[i] } : []);
}

/** The commits at their tips. On the trunk itself, what it has is all that counts. */
export function trunkCommits(repo: Repo): string[] {
  const commits = isOnTrunk(repo) && !repo.isDetached
    ? [headCommit(repo)]
    : trunkTips(repo).map(({ commit }) => commit);
  return [...new Set(commits)].filter((commit) => commit !== undefined);
}

/** The current branch's name, and then those that it had before it was renamed, unless they are in use again. */
export function namesOfBranch(repo: Repo | undefined): string[] {
  if (!repo?.branch) return [];
  const former = reflogOf(repo, `refs/heads/${repo.branch}`)
    .flatMap((note) => /^Branch: renamed refs\/heads\/(\S+) to /i.exec(note)?.[1] ?? []);
  const inUse = commitsOf(repo, former.map((name) => `refs/heads/${name}`));
  return [repo.branch, ...former.filter((_, i) => !inUse[i])];
}

/** By each name that a local branch has or had before it was renamed, its name now. Undefined if git can't say. */
export function localBranchNames(repo: Repo): Map<string, string> | undefined {
  const listed = git(repo.top, "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")?.split("\n");
  // A branch with no commit yet has no ref.
  const branches = listed && [...listed, repo.branch ?? ""].filter(Boolean);
  return branches &&
    new Map(branches.flatMap((branch) => namesOfBranch({ ...repo, branch }).map((name) => [name, branch])));
}

/** The file or folder of git's that changes whenever a checkout's HEAD does. */
export function headFile(repo: Repo): string {
  return `${repo.gitDir}/${hasReftable(repo) ? "reftable" : "HEAD"}`;
}

/** Files and folders of git's, of which one changes whenever HEAD, a branch or a remote's branch does. */
export function refFiles(repo: Repo): string[] {
  const { commonDir } = repo;
  const below = (dir: string): string[] => [
    dir,
    ...entriesOf(dir).filter(({ isDirectory }) => isDirectory).flatMap(({ name }) => below(`${dir}/${name}`)),
  ];
  const folders = ["refs/heads", "refs/remotes"].map((name) => join(commonDir, name)).filter((dir) =>
    statOf(dir)?.isDirectory
  );
  const files = [
    headFile(repo),
    ...["refs", "packed-refs", "reftable", "shallow"].map((name) => join(commonDir, name)),
  ];
  // One that is absent can't appear without a change to one of the others.
  return [...new Set([...files.filter((path) => statOf(path)), ...folders.flatMap(below)])];
}

/** The names of the branches here and on every remote, as of the last fetch. Undefined if this clone can't know them. */
export function branchNames(repo: Repo): Set<string> | undefined {
  const fetched = git(repo.top, "config", "--get-regexp", "^remote\\..*\\.fetch$");
  const refs = git(repo.top, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")?.split("\n");
  if (!refs || (fetched && (!fetched.includes("*") || hasFetchedOnlyOne(repo, refs)))) return undefined;
  return new Set(refs.map((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "")));
}

/** CI sets up a remote that has every branch, and fetches one. A clone has the remote's HEAD too, and an origin has pushed. */
function hasFetchedOnlyOne(repo: Repo, refs: readonly string[]): boolean {
  const remote = refs.filter((ref) => ref.startsWith("refs/remotes/"));
  const wasPushed = (ref: string): boolean => reflogOf(repo, ref).includes("update by push");
  return remote.length <= 1 && !remote.some(wasPushed) && statOf(`${repo.commonDir}/FETCH_HEAD`) !== undefined;
}

function defaultBranch(repo: Repo): string | undefined {
  const ref = "refs/remotes/origin/HEAD";
  const target = hasReftable(repo) ? tableRefs(repo).get(ref)?.target : textOf(join(repo.commonDir, ref));
  return /refs\/remotes\/origin\/(.+)/.exec(target ?? "")?.[1];
}

/** What git noted of each change to a ref, the latest first. */
function reflogOf(repo: Repo, ref: string): string[] {
  if (hasReftable(repo)) return askReftable(repo, "log", "--walk-reflogs", "--format=%gs", ref, "--");
  const path = join(repo.commonDir, "logs", ref);
  const log = statOf(path)?.isFile ? textOf(path) ?? "" : "";
  return log.split("\n").map((line) => line.slice(line.indexOf("\t") + 1)).reverse();
}
