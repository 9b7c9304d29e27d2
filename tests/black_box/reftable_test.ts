import assert from "node:assert/strict";
import { branchWith, mergeBranch, project, startIn, threadAtStart } from "../support/branches.ts";
import { excludes, includes } from "../support/sandbox.ts";
import { vcsScenario } from "../support/vcs.ts";

function withReftable(folder) {
  const repo = folder.at("../table");
  repo.git("init", "-q", "--ref-format=reftable");
  assert.ok(repo.exists(".git/reftable"));
  return project(repo);
}

vcsScenario("with reftable, a renamed branch keeps its thread", async (folder) => {
  const repo = withReftable(folder);
  branchWith(repo, "login", "## State\n- Half done");
  repo.git("branch", "-m", "sign-in");
  repo.git("branch", "-m", "auth/sign-in");
  assert.equal(await threadAtStart(repo), "login");
  includes(repo.tm("save", "-s", "state", "Nearly done"), "Saved to login");
  includes(repo.read(".threadmind/threads/app/login.md"), "auth/sign-in", "Nearly done");
});

vcsScenario("with reftable, a running server sees a switch, a landing and its undoing", async (folder) => {
  const repo = withReftable(folder);
  branchWith(repo, "login", "## Decisions\n- Sign in by link");
  const server = await repo.server();
  const ofMain = () => server.call("context_get", { threadId: "main" });
  repo.git("switch", "-qc", "other");
  excludes(await ofMain(), "Sign in by link");
  // Only a ref changes, and no file of the checkout.
  repo.git("branch", "-f", "main", "login");
  includes(await ofMain(), "Sign in by link");
  repo.git("branch", "-f", "main", "login~");
  excludes(await ofMain(), "Sign in by link");
  mergeBranch(repo, "login");
  includes(await startIn(repo), "Sign in by link");
});

vcsScenario("with reftable, a switch in another worktree is seen", async (folder) => {
  const repo = withReftable(folder);
  repo.git("branch", "second");
  repo.git("worktree", "add", "-q", "-b", "first", "../tree");
  const tree = repo.at("../tree");
  tree.tm("save", "-t", "main", "-s", "constraints", "Never log emails");
  includes(await startIn(repo), "Never log emails [not yet merged: from first]");
  tree.git("switch", "-q", "second");
  includes(await startIn(repo), "Never log emails [not yet merged: from second]");
});

vcsScenario("with reftable, origin's default branch is the trunk", (folder) => {
  const repo = withReftable(folder);
  repo.git("branch", "-m", "stable");
  repo.git("clone", "-q", "--ref-format=reftable", ".", "../clone");
  const clone = repo.at("../clone");
  includes(repo.tm("create", "Here"), "linked to branch stable");
  excludes(clone.tm("create", "There"), "linked");
});
