import type { Repo } from "./repo.ts";
import { gitRecords } from "./run.ts";

const MOST_COMMITS = 2_000;

/** By path, what the latest commit that renamed it called it. */
export function recentRenames(repo: Repo): Map<string, string> {
  const log = (likeness: string): string[] | undefined =>
    gitRecords(repo.top, "log", "--name-status", "--format=", likeness, "-l300", `-${MOST_COMMITS}`);
  // A partial clone lacks the old content that an inexact rename is found by.
  const records = log("-M") ?? log("-M100%") ?? [];
  const renames = new Map<string, string>();
  for (let i = 0; i < records.length;) {
    const isRename = records[i]!.trim().startsWith("R");
    if (isRename && !renames.has(records[i + 1]!)) renames.set(records[i + 1]!, records[i + 2]!);
    i += isRename ? 3 : 2;
  }
  return renames;
}
