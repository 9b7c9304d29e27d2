import { join, relative } from "pathe";
import { textOf } from "../util/files.ts";
import type { Repo } from "./repo.ts";
import { git, gitRecords } from "./run.ts";

/** Whether git would offer to add this file: not tracked yet, and not ignored. */
export function isUntracked(repo: Repo, path: string): boolean {
  return Boolean(gitRecords(repo.top, "ls-files", "--others", "--exclude-standard", "--", path)?.length);
}

/** Keeps a folder out of git in this clone alone. */
export function excludeLocally(repo: Repo, dir: string): void {
  const file = join(repo.commonDir, "info/exclude");
  const pattern = `/${relative(repo.top, dir).replace(/[*?[\\]/g, "\\$&")}/`;
  const text = textOf(file) ?? "";
  if (text.split(/\r?\n/).includes(pattern)) return;
  Deno.mkdirSync(join(repo.commonDir, "info"), { recursive: true });
  Deno.writeTextFileSync(file, `${/[^\n]$/.test(text) ? "\n" : ""}${pattern}\n`, { append: true });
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
  const files = gitRecords(repo.top, "ls-tree", "-r", "--name-only", "HEAD", "--", path) ??
    // Before the first commit git works, and nothing is committed.
    (git(repo.top, "rev-parse", "--git-dir") === undefined ? undefined : []);
  return files && new Set(files.map((file) => join(repo.top, file)));
}

/** The files below a folder that differ from HEAD or are new, by absolute path. Undefined if git can't say. */
export function uncommittedFiles(repo: Repo, dir: string): string[] | undefined {
  const records = gitRecords(repo.top, "status", "--porcelain", "--no-renames", "--untracked-files=all", "--", dir);
  return records && [...new Set(records.map((record) => join(repo.top, record.slice(3))))];
}

export function textInHead(repo: Repo, path: string): string | undefined {
  return git(repo.top, "cat-file", "blob", `HEAD:${relative(repo.top, path)}`);
}

/** The names of the branches here and on every remote, as of the last fetch. Undefined if git can't say. */
export function branchNames(repo: Repo): Set<string> | undefined {
  // A single-branch clone, as in CI, doesn't know which others there are.
  const fetched = git(repo.top, "config", "--get-regexp", "^remote\\..*\\.fetch$");
  if (fetched && !fetched.includes("*")) return undefined;
  const refs = git(repo.top, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")?.split("\n");
  return refs && new Set(refs.map((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "")));
}
