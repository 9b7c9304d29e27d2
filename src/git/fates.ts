import type { Repo } from "./repo.ts";
import { git, gitCommand, gitRecords } from "./run.ts";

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
  const renames = isPartial(repo) ? "-M100%" : "-M";
  const options = ["--raw", "--no-abbrev", "--format=", renames, "-l300", `-${MOST_COMMITS}`];
  const records = gitRecords(repo.top, "log", ...options) ?? [];
  const changes: FileChange[] = [];
  for (let i = 0; i < records.length;) {
    const [, , from = "", to = "", status = ""] = records[i]!.trim().split(" ");
    const renamedTo = status.startsWith("R") ? records[i + 2] : undefined;
    changes.push({ path: records[i + 1] ?? "", from, to, isDeletion: status === "D", renamedTo });
    i += renamedTo ? 3 : 2;
  }
  return Map.groupBy(changes, ({ path }) => path);
}

/** The text of each of these objects that git has, by the name that it was asked for with. */
export async function blobTexts(repo: Repo, names: readonly string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const asked = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  if (!asked.length || isPartial(repo)) return texts;
  const child = gitCommand(repo.top, ["cat-file", "--batch"], { stdin: "piped", stdout: "piped", stderr: "null" })
    .spawn();
  const input = new Blob([`${asked.join("\n")}\n`]).stream().pipeTo(child.stdin);
  const [{ stdout }] = await Promise.all([child.output(), input]);
  const decoder = new TextDecoder();
  let at = 0;
  for (const name of asked) {
    const start = stdout.indexOf(10, at) + 1;
    if (!start) break;
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(decoder.decode(stdout.subarray(at, start))) ?? [];
    if (type === "blob") texts.set(name, decoder.decode(stdout.subarray(start, start + Number(size))));
    at = size ? start + Number(size) + 1 : start;
  }
  return texts;
}

/** Asked for old content, a partial clone would fetch it from the network. */
function isPartial(repo: Repo): boolean {
  return Boolean(git(repo.top, "config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"));
}
