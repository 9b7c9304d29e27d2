import type { Repo } from "./repo.ts";
import { gitRecords } from "./run.ts";

/** What one commit did to one file. `from` and `to` are the ids of its content. */
export interface FileChange {
  path: string;
  from: string;
  to: string;
  isDeletion: boolean;
  renamedTo?: string;
}

const MOST_COMMITS = 2_000;

/** By path, what the latest commits did to it, the newest first. */
export function recentChanges(repo: Repo): Map<string, FileChange[]> {
  const log = (renames: string): string[] | undefined =>
    gitRecords(repo.top, "log", "--raw", "--no-abbrev", "--format=", renames, "-l300", `-${MOST_COMMITS}`);
  // A partial clone lacks the old content that an inexact rename is found by.
  const records = log("-M") ?? log("-M100%") ?? [];
  const changes: FileChange[] = [];
  for (let i = 0; i < records.length;) {
    const [, , from = "", to = "", status = ""] = records[i]!.trim().split(" ");
    const renamedTo = status.startsWith("R") ? records[i + 2] : undefined;
    changes.push({ path: records[i + 1] ?? "", from, to, isDeletion: status === "D", renamedTo });
    i += renamedTo ? 3 : 2;
  }
  return Map.groupBy(changes, ({ path }) => path);
}
