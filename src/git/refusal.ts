import { join, relative } from "pathe";
import { statOf } from "../util/files.ts";
import { isWithin, upwardsFrom } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, shellWord } from "../util/text.ts";
import { headCommit } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { GIT_TIME_LIMIT_MS, gitRecords, runGit } from "./run.ts";

/** Why git can't be asked about this repository, with the cure; undefined if it can. */
export function gitRefusal(repo: Repo): Problem | undefined {
  // With a commit, this reads the objects and the index too.
  const args = headCommit(repo) ? ["diff-index", "--cached", "--name-only", "HEAD", "--"] : ["rev-parse", "--git-dir"];
  const { outcome, stderr } = runGit(repo.top, args);
  if (outcome === "not found") return new Problem("Git was not found.", "Install it, or put it on PATH.");
  if (outcome === "succeeded") return undefined;
  if (outcome === "timed out") {
    return new Problem(`Git did not answer within ${GIT_TIME_LIMIT_MS / 1_000} s.`, "See whether `git status` does.");
  }
  const said = new TextDecoder().decode(stderr);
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
