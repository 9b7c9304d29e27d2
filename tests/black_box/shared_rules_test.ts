import assert from "node:assert/strict";
import { assertGone, assertHolds, edit } from "../support/answers.ts";
import { branchWith, mergeBranch, project, startIn } from "../support/branches.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { threadFile } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const OLD = "Indent Python with tabulators";
const NEW = "Indent Python with four blanks";

/** A worktree on a branch from before the trunk got a rule, which it is given. */
function olderWorktree(repo) {
  project(repo).git("worktree", "add", "-q", "-b", "older", "../older");
  repo.tm("save", "-s", "constraints", OLD);
  repo.commit();
  assertHolds(repo.at("../older"), OLD);
  return repo.at("../older");
}

function ruleOnBranch(repo, branch, rule) {
  repo.git("switch", "-qc", branch, "main");
  repo.tm("save", "-t", "main", "-s", "constraints", rule);
  repo.commit();
}

scenario("an older branch loses a rule that the trunk has reverted", (repo) => {
  const older = olderWorktree(repo);
  repo.git("revert", "--no-edit", "HEAD");
  assertGone(older, OLD);
});

scenario("an older branch gets what a teammate's landed thread has put in a rule's place", (repo) => {
  const older = olderWorktree(repo);
  const bo = cloneOf(repo, "bo");
  branchWith(bo, "style", "## State\n- Begun");
  bo.tm("save", "-s", "constraints", "--supersedes", OLD, NEW);
  bo.commit();
  mergeBranch(bo, "style");
  repo.git("pull", "-q", bo.path, "main");
  assertGone(older, OLD);
  assertHolds(older, NEW);
  older.tm("save", "--remove", NEW);
  excludes(older.tm("context"), "Indent");
});

scenario("a rule ends when its branch is reset, and comes back when that is undone", (repo) => {
  project(repo).git("worktree", "add", "-q", "-b", "other", "../other");
  ruleOnBranch(repo, "style", OLD);
  repo.git("reset", "-q", "--hard", "HEAD~1");
  assertGone(repo.at("../other"), OLD);
  repo.git("switch", "-q", "main");
  assertGone(repo, OLD);
  repo.git("branch", "-f", "style", "style@{1}");
  assertHolds(repo, OLD);
});

scenario("a rule that is reworded by hand in its worktree is not given as it was", async (repo) => {
  const older = olderWorktree(repo);
  edit(repo, threadFile("main"), (text) => text.replace("tabulators", "tabulatory"));
  excludes(await startIn(older), "tabulators");
});

scenario("reading writes nothing but caches, whatever has become of another branch's rule", (repo) => {
  project(repo);
  ruleOnBranch(repo, "style", OLD);
  ruleOnBranch(repo, "gone", NEW);
  repo.git("switch", "-q", "main");
  repo.git("branch", "-qD", "gone");
  repo.commit();
  const files = () => repo.files().filter((file) => /threadmind\//.test(file) && !/\/cache\/|\/lock$/.test(file));
  const snapshot = () => files().map((file) => [file, repo.read(file)]);
  const before = snapshot();
  for (const command of ["search indent", "review", "why indent", "items --all", "context", "check", "diff", "tree"]) {
    repo.tm(...command.split(" "));
    assert.deepEqual(snapshot(), before, command);
  }
});

scenario("after a commit, twenty unmerged rules start git no more often than one", async (repo) => {
  project(repo).git("switch", "-qc", "style");
  const calls = repo.file("../calls");
  repo.write("../bin/git", `#!/bin/sh\necho >> ${calls}\nPATH=/usr/bin:/bin exec git "$@"\n`, { mode: 0o755 });
  const counted = repo.with({ PATH: `${repo.file("../bin")}:${repo.env.PATH}` });
  const callsWith = async (rules) => {
    repo.git("switch", "-q", "style");
    for (const rule of rules) repo.tm("save", "-t", "main", "-s", "constraints", `Rule ${rule} binds`);
    repo.commit();
    repo.git("switch", "-q", "main");
    await startIn(repo);
    repo.commit();
    repo.write(calls, "");
    includes(await startIn(counted), ...rules.map((rule) => `Rule ${rule} binds`));
    return repo.read(calls).length;
  };
  const one = await callsWith([0]);
  assert.equal(await callsWith(Array.from({ length: 19 }, (_, i) => i + 1)), one);
});

scenario("an edit in another worktree that keeps the size and the time shows at once", async (repo) => {
  project(repo).git("worktree", "add", "-q", "-b", "other", "../other");
  repo.tm("save", "-s", "constraints", "Indent by 0");
  const server = await repo.at("../other").server();
  const file = repo.file(threadFile("main"));
  for (let round = 1; round <= 6; round++) {
    edit(repo, file, (text) => text.replace(/Indent by \d/, `Indent by ${round % 2}`));
    Deno.utimeSync(file, 1e9 + 0.5, 1e9 + 0.5);
    assert.equal((await server.call("context_get")).includes("Indent by 0"), round % 2 === 0);
  }
  // Deno 1.41 doesn't give the time that an editor can't put back.
}, { ignore: Deno.env.has("IS_STAND_IN") });
