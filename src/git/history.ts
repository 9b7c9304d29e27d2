import { basename } from "pathe";
import { isoTime } from "../util/time.ts";
import { isCommitId } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { git, gitRecords, runGit } from "./run.ts";

/** Files of one folder, as patterns that git matches. They are never stored text. */
export interface Pathspec {
  dir: string;
  patterns: readonly string[];
}

const COMMITS_PER_COMMAND = 200;

/**
 * The commits since a time that changed these files, the newest first, each with a revision that it was reached from.
 * Undefined if git can't say.
 */
export function commitsChanging(
  repo: Repo,
  { dir, patterns }: Pathspec,
  revisions: readonly string[],
  since: number,
): { commit: string; reachedFrom: string }[] | undefined {
  const options = ["--format=%H %S", ...walking(since)];
  const lines = git(repo.top, "-C", dir, "log", ...options, ...revisions, "--", ...patterns)?.split("\n");
  return lines?.filter(Boolean).map((line) => {
    const [commit = "", reachedFrom = ""] = line.split(" ");
    return { commit, reachedFrom };
  });
}

/** Of those commits, the ones that only the first tip has, and only the second. Undefined if either tip is gone. */
export function commitsBetween(
  repo: Repo,
  { dir, patterns }: Pathspec,
  [from, to]: readonly [string, string],
  since: number,
): { lost: string[]; gained: string[] } | undefined {
  const options = ["--format=%m%H", "--left-right", ...walking(since)];
  const lines = git(repo.top, "-C", dir, "log", ...options, `${from}...${to}`, "--", ...patterns)?.split("\n");
  const marked = (mark: string): string[] => lines!.filter((line) => line[0] === mark).map((line) => line.slice(1));
  return lines && { lost: marked("<"), gained: marked(">") };
}

function walking(since: number): string[] {
  return ["--full-history", "--no-merges", `--since=${isoTime(since)}`];
}

/** By commit, the lines that it added to these files or removed. Those that git can't show are left out. */
export function linesChangedBy(
  repo: Repo,
  { dir, patterns }: Pathspec,
  commits: readonly string[],
): [string, string[]][] {
  const options = [
    "--no-walk=unsorted",
    "--format=%x00%H",
    "-p",
    "-U0",
    "--text",
    "--no-renames",
    "--no-ext-diff",
    "--no-textconv",
  ];
  const found: [string, string[]][] = [];
  for (const waiting = [...commits]; waiting.length;) {
    const some = waiting.splice(0, COMMITS_PER_COMMAND);
    const { outcome, stdout } = runGit(repo.top, ["-C", dir, "log", ...options, ...some, "--", ...patterns]);
    const patches = new TextDecoder().decode(stdout).split("\0").slice(1);
    // In a partial clone git stops at the first content that it lacks.
    for (const patch of outcome === "succeeded" ? patches : patches.slice(0, -1)) {
      const [commit = "", ...lines] = patch.split("\n");
      found.push([commit, lines.filter((line) => /^[-+]/.test(line)).map((line) => line.slice(1))]);
    }
  }
  return found;
}

export interface Landing {
  commit: string;
  isMerge: boolean;
}

/** By the name of a file in a folder, the commit with which it came into HEAD's own line since these other commits. */
export function arrivalsSince(repo: Repo, dir: string, others: readonly string[]): Map<string, Landing> {
  const options = ["--first-parent", "-m", "--diff-filter=A", "--no-renames", "--name-only", "--format=%H %P"];
  const records = gitRecords(repo.top, "log", ...options, "HEAD", "--not", ...others, "--", dir) ?? [];
  const arrivals = new Map<string, Landing>();
  let landing = { commit: "", isMerge: false };
  for (const record of records.map((each) => each.trim())) {
    const [commit = "", ...parents] = record.split(" ");
    if (isCommitId(commit)) landing = { commit, isMerge: parents.length > 1 };
    else if (!arrivals.has(basename(record))) arrivals.set(basename(record), landing);
  }
  return arrivals;
}

export function isAncestor(repo: Repo, commit: string, of: string): boolean {
  return git(repo.top, "merge-base", "--is-ancestor", commit, of) !== undefined;
}

/** Whether any of these tips has a commit. One that git has dropped since is passed over. */
export function isReachedFrom(repo: Repo, commit: string, tips: readonly string[]): boolean {
  return git(repo.top, "rev-list", "--ignore-missing", "-1", commit, "--not", ...tips, "--") === "";
}

/** What has been done to a branch in this clone, the latest first: the commit that it came to, and git's words. */
export function movesOf(repo: Repo, branch: string): { commit: string; action: string }[] {
  const lines =
    git(repo.top, "log", "--walk-reflogs", "-100", "--format=%H %gs", `refs/heads/${branch}`, "--")?.split("\n") ?? [];
  return lines.filter(Boolean).map((line) => ({
    commit: line.split(" ")[0]!,
    action: line.slice(line.indexOf(" ") + 1),
  }));
}

/** For each of the latest commits, which of these files it changed. Empty if git can't say. */
export function changedByLatestCommits(repo: Repo, files: readonly string[], count: number): string[][] {
  const options = ["--format=tformat:/", "--name-only", "--no-renames", "--no-merges", "--full-history", "--sparse"];
  const commits: string[][] = [];
  for (const record of gitRecords(repo.top, "log", ...options, `--max-count=${count}`, "--", ...files) ?? []) {
    if (record === "/") commits.push([]);
    else commits.at(-1)?.push(record.replace(/^\n/, ""));
  }
  return commits;
}
