import { join } from "pathe";
import { ifReachable, statOf } from "../util/files.ts";
import { canonical, isWithin } from "../util/paths.ts";
import { isAncestor } from "./history.ts";
import { isCommitId } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { git, gitRecords } from "./run.ts";

export const ABSENT = "-";
/** Stands for the content of a folder or a submodule, of which only the presence is followed. */
const FOLDER = "folder";
const ID_LENGTH = 12;

/** What each path holds in HEAD. Undefined if git can't say. */
export function contentInHead(repo: Repo, paths: readonly string[]): ((path: string) => string) | undefined {
  const records = gitRecords(repo.top, "ls-tree", "-t", "HEAD", "--", ...paths);
  const ids = new Map(
    records?.map((record) => {
      const [, type, id, path] = /^\d+ (\w+) (\w+)\t(.*)$/s.exec(record)!;
      return [path, type === "blob" ? id!.slice(0, ID_LENGTH) : FOLDER];
    }),
  );
  return records && ((path) => ids.get(path) ?? ABSENT);
}

/** What each path would hold if it were committed now: line endings and filters are git's own business. */
export function contentOnDisk(repo: Repo, paths: readonly string[]): ((path: string) => string) | undefined {
  const infoOf = (path: string): Deno.FileInfo | undefined => {
    const real = canonical(join(repo.top, path));
    return isWithin(repo.top, real) ? ifReachable(real, Deno.statSync) : undefined;
  };
  const files = paths.filter((path) => infoOf(path)?.isFile);
  const endings = files.length ? gitRecords(repo.top, "ls-files", "--eol", "--", ...files) ?? [] : [];
  // A file that was committed with CRLF keeps it, whatever `core.autocrlf` says, but `hash-object` doesn't know that.
  const keepsCrlf = (path: string): boolean =>
    endings.some((line) => /^i\/(?:crlf|mixed)/.test(line) && line.endsWith(`\t${path}`));
  const { raw = [], filtered = [] } = Object.groupBy(files, (path) => keepsCrlf(path) ? "raw" : "filtered");
  const ids = new Map<string, string>();
  for (const [group, options] of [[raw, ["--no-filters"]], [filtered, []]] as const) {
    const hashes = group.length ? git(repo.top, "hash-object", ...options, "--", ...group)?.split("\n") : [];
    if (!hashes) return undefined;
    group.forEach((path, i) => ids.set(path, hashes[i]!.slice(0, ID_LENGTH)));
  }
  return (path) => ids.get(path) ?? (infoOf(path) ? FOLDER : ABSENT);
}

/** Whether some commit in HEAD's history gave the path this content. */
export function wasCommitted(repo: Repo, path: string, content: string): boolean {
  return isCommitId(content) &&
    Boolean(gitRecords(repo.top, "log", "-1", "--format=%H", `--find-object=${content}`, "--", path)?.length);
}

/**
 * The paths that commits have changed since a file came to name `commit`, or, if that is not committed yet, since
 * `commit` itself. Where history no longer has it, as after a rebase, none.
 */
export function changedSince(repo: Repo, commit: string, file: string, paths: readonly string[]): string[] {
  if (!isCommitId(commit)) return [];
  const base = gitRecords(repo.top, "log", "-1", "--format=%H", `-S${commit}`, "--", file)?.[0] ?? commit;
  if (!isCommitId(base) || !isAncestor(repo, base, "HEAD")) return [];
  const changed = gitRecords(repo.top, "diff", "--name-only", "--no-renames", base, "HEAD", "--", ...paths) ?? [];
  return paths.filter((path) => changed.some((other) => isWithin(path.replace(/\/$/, ""), other)));
}

/**
 * For a file that git has in conflict, the text that both sides come from. A squash hides that from git, so then it is
 * the latest content that both have had, on any branch.
 */
export function commonText(repo: Repo, path: string): string | undefined {
  const stages = new Map(
    gitRecords(repo.top, "ls-files", "--unmerged", "--", path)?.map((record) => {
      const [, blob, stage] = record.split(/\s/);
      return [stage, blob!];
    }),
  );
  const [ours, theirs] = [stages.get("2"), stages.get("3")];
  if (!ours || !theirs) return undefined;
  // A revert goes back to content that both sides have had, so only git's own base shows what it takes out.
  const isMerge = ["MERGE_HEAD", "SQUASH_MSG"].some((name) => statOf(join(repo.gitDir, name)));
  if (!isMerge && stages.has("1")) return git(repo.top, "cat-file", "blob", stages.get("1")!);
  const log = gitRecords(
    repo.top,
    "log",
    "--all",
    "--full-history",
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "--format=",
    "--",
    path,
  );
  const changes = [...log?.join("\n").matchAll(/^\s*:\d+ \d+ (\w+) (\w+) M/gm) ?? []];
  const lineOf = (blob: string): Set<string> => {
    const line = new Set([blob]);
    for (const known of line) for (const [, from, to] of changes) if (to === known) line.add(from!);
    return line;
  };
  const ofTheirs = lineOf(theirs);
  const base = [...lineOf(ours)].find((blob) => ofTheirs.has(blob)) ?? stages.get("1");
  return base && git(repo.top, "cat-file", "blob", base);
}
