import { basename, join, relative } from "pathe";
import { textOf } from "../util/files.ts";
import { linesOf } from "../util/text.ts";
import { headCommit } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { git, gitRecords } from "./run.ts";

/** Whether git would offer to add this file: not tracked yet, and not ignored. */
export function isUntracked(repo: Repo, path: string): boolean {
  return Boolean(gitRecords(repo.top, "ls-files", "--others", "--exclude-standard", "--", path)?.length);
}

export function isTracked(repo: Repo, path: string): boolean {
  return Boolean(gitRecords(repo.top, "ls-files", "--", path)?.length);
}

/** The files that git tracks or would offer to add, from the top. Undefined if git can't say. */
export function filesOfCheckout(repo: Repo): string[] | undefined {
  return gitRecords(repo.top, "ls-files", "--cached", "--others", "--exclude-standard");
}

/** Keeps files, or folders given with a slash at their end, out of git in this clone, on every branch. */
export function excludeLocally(repo: Repo, paths: readonly string[]): void {
  const file = `${repo.commonDir}/info/exclude`;
  const text = textOf(file) ?? "";
  const patterns = paths.map((path) => path.slice(repo.top.replace(/\/$/, "").length).replace(/[*?[\\]/g, "\\$&"));
  const missing = patterns.filter((pattern) => !linesOf(text).includes(pattern));
  if (!missing.length) return;
  Deno.mkdirSync(`${repo.commonDir}/info`, { recursive: true });
  Deno.writeTextFileSync(file, `${/[^\n]$/.test(text) ? "\n" : ""}${missing.join("\n")}\n`, { append: true });
}

export function gitIdentity(dir: string): { name: string; email: string } {
  const value = (key: string): string => git(dir, "config", key)?.trim() ?? "";
  return { name: value("user.name"), email: value("user.email") };
}

export function isIgnored(repo: Repo, path: string): boolean {
  return git(repo.top, "check-ignore", "--quiet", "--", path) !== undefined;
}

/** The files that HEAD has at or below a path, by absolute path. Undefined if git can't say. */
export function filesInHead(repo: Repo, path: string): Set<string> | undefined {
  // Before the first commit git works, and nothing is committed.
  if (headCommit(repo)) return filesInCommit(repo, "HEAD", path);
  return git(repo.top, "rev-parse", "--git-dir") === undefined ? undefined : new Set();
}

export function filesInCommit(repo: Repo, commit: string, path: string): Set<string> | undefined {
  const files = gitRecords(repo.top, "ls-tree", "-r", "--name-only", commit, "--", path);
  return files && new Set(files.map((file) => `${repo.top.replace(/\/$/, "")}/${file}`));
}

/** The files at or below some paths that differ from HEAD or are new, by absolute path. Undefined if git can't say. */
export function uncommittedFiles(repo: Repo, ...paths: string[]): string[] | undefined {
  const records = gitRecords(
    repo.top,
    "status",
    "--porcelain",
    "--no-renames",
    "--untracked-files=all",
    "--",
    ...paths,
  );
  return records && [...new Set(records.map((record) => join(repo.top, record.slice(3))))];
}

/** The commit at which HEAD's history left a ref's. Undefined if there is no such ref, or none in common. */
export function forkPoint(repo: Repo, ref: string): string | undefined {
  return git(repo.top, "merge-base", "--", ref, "HEAD")?.trim();
}

/** The files below a folder that differ from a commit or are new, by absolute path. Undefined if git can't say. */
export function filesChangedSince(repo: Repo, commit: string, dir: string): string[] | undefined {
  const committed = gitRecords(repo.top, "diff", "--name-only", "--no-renames", commit, "HEAD", "--", dir);
  const uncommitted = uncommittedFiles(repo, dir);
  return committed && uncommitted && [...new Set([...committed.map((file) => join(repo.top, file)), ...uncommitted])];
}

/** A file as the tip of the current branch has it, for while a rebase or a bisect has taken it away. */
export function textOnBranch(repo: Repo, path: string): string | undefined {
  return repo.branch && git(repo.top, "cat-file", "blob", `refs/heads/${repo.branch}:${relative(repo.top, path)}`);
}

/** The names of the files in a folder that commits on other branches, here or on a remote, have added. */
export function addedOnOtherBranches(repo: Repo, dir: string): string[] {
  const options = ["--format=", "--name-only", "--no-renames", "--diff-filter=A"];
  const paths = gitRecords(repo.top, "log", ...options, "--branches", "--remotes", "^HEAD", "--", dir) ?? [];
  return [...new Set(paths.map((path) => basename(path)))];
}

/** By local branch, the files in a folder that its commits beyond HEAD have changed, from the top. */
export function changedOnOtherBranches(repo: Repo, dir: string): Map<string, string[]> {
  const options = ["--format=%x01%S", "--name-only", "--no-renames"];
  const log = git(repo.top, "--literal-pathspecs", "log", "-z", ...options, "--branches", "^HEAD", "--", dir) ?? "";
  const files = new Map<string, string[]>();
  for (const [, branch, changed] of log.matchAll(/\x01([^\0]+)\0\n?([^\x01]*)/g)) {
    files.set(branch!, [...files.get(branch!) ?? [], ...changed!.split("\0").filter(Boolean)]);
  }
  return files;
}

/** The files below some folders of a commit that have this text, by absolute path. */
export function filesWithText(repo: Repo, commit: string, dirs: readonly string[], text: string): string[] {
  const found = gitRecords(repo.top, "grep", "-l", "-F", "--full-name", "-e", text, commit, "--", ...dirs) ?? [];
  return found.map((name) => join(repo.top, name.slice(commit.length + 1)));
}
