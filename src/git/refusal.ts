import { join, relative } from "pathe";
import { ifPresent, statOf } from "../util/files.ts";
import { isWithin, upwardsFrom } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, shellWord } from "../util/text.ts";
import { headCommit } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { gitCommand, gitRecords } from "./run.ts";

/** Why git can't be asked about this repository, with the cure; undefined if it can. */
export function gitRefusal(repo: Repo): Problem | undefined {
  // With a commit, this reads the objects and the index too.
  const args = headCommit(repo) ? ["diff-index", "--cached", "--name-only", "HEAD", "--"] : ["rev-parse", "--git-dir"];
  const result = ifPresent(() =>
    gitCommand(repo.top, args, { stdin: "null", stdout: "null", stderr: "piped" }).outputSync()
  );
  if (!result) return new Problem("Git was not found.", "Install it, or put it on PATH.");
  if (result.success) return undefined;
  const said = new TextDecoder().decode(result.stderr);
  if (!said.includes("safe.directory")) {
    return new Problem(`Git failed: ${excerpt(said, 200)}.`, "`git status` shows the same.");
  }
  return new Problem(
    "Git refused this repository, which has another owner.",
    `If you trust it, run: git config --global --add safe.directory ${shellWord(repo.top)}`,
  );
}

/** The folder of this name that git has for a directory or one above it, but leaves out of a sparse checkout. */
export function sparselyHidden(repo: Repo, dir: string, name: string): string | undefined {
  if (!statOf(join(repo.gitDir, "info/sparse-checkout"))) return undefined;
  const folders = [...upwardsFrom(dir)].filter((each) => isWithin(repo.top, each)).map((each) =>
    relative(repo.top, join(each, name))
  );
  const hidden = gitRecords(repo.top, "ls-files", "-t", "--", ...folders)?.filter((record) => record.startsWith("S "));
  return folders.find((folder) => hidden?.some((record) => record.startsWith(`S ${folder}/`)));
}
