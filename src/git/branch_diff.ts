import { join } from "pathe";
import { ifReachable } from "../util/files.ts";
import type { Repo } from "./repo.ts";
import { gitRecords, gitWithin } from "./run.ts";

export interface ChangedFile {
  path: string;
  /** The lines that it has gained, and the number of each. */
  added: string[];
  numbers: number[];
  removed: string[];
}

const PATIENCE_MS = 120_000;

/** All that differs from a commit, uncommitted and new files included. Undefined if git can't say. */
export function changesSince(repo: Repo, commit: string): ChangedFile[] | undefined {
  const plain = ["--no-renames", "--no-relative", "--no-ext-diff", "--no-textconv", "--no-color", "--submodule=short"];
  const paths = gitRecords(repo.top, "diff", ...plain, "--name-only", commit, "--");
  const untracked = gitRecords(repo.top, "ls-files", "--others", "--exclude-standard");
  const { outcome, stdout } = gitWithin(PATIENCE_MS, repo.top, [
    "diff",
    ...plain,
    "-U0",
    "--inter-hunk-context=0",
    commit,
    "--",
  ]);
  if (!paths || !untracked || outcome !== "succeeded") return undefined;
  // A header may quote its path, so each part is known by its place. A file whose type has changed has two.
  const parts = new TextDecoder().decode(stdout).split(/^(?=diff --git )/m).filter(Boolean);
  const byFile = [...Map.groupBy(parts, (part) => part.slice(0, part.indexOf("\n"))).values()];
  return [
    ...paths.map((path, i) => changeIn(path, byFile[i]?.join("") ?? "")),
    ...untracked.map((path) => newFile(repo, path)),
  ];
}

function changeIn(path: string, patch: string): ChangedFile {
  const file: ChangedFile = { path, added: [], numbers: [], removed: [] };
  let number: number | undefined;
  for (const line of patch.split("\n")) {
    if (line.startsWith("diff --git ")) number = undefined;
    else if (line.startsWith("@@")) number = Number(/\+(\d+)/.exec(line)![1]);
    else if (number !== undefined && line[0] === "-") file.removed.push(line.slice(1));
    else if (number !== undefined && line[0] === "+") {
      file.added.push(line.slice(1).replaceAll("\r", ""));
      file.numbers.push(number++);
    }
  }
  return file;
}

function newFile({ top }: Repo, path: string): ChangedFile {
  const text = ifReachable(join(top, path), Deno.lstatSync)?.isFile ? Deno.readTextFileSync(join(top, path)) : "";
  const added = text.includes("\0") ? [] : text.replaceAll("\r", "").split("\n");
  return { path, added, numbers: added.map((_, i) => i + 1), removed: [] };
}
