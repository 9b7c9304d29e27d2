import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project, startIn, threadAtStart } from "../support/branches.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { converse, summaryIn, threadFile } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const RULE = "Never log emails";
const saveRule = (folder) => folder.tm("save", "-t", "main", "-s", "constraints", RULE);

/** Branch `a` has the rule, and `b`, which is checked out, is older than that. */
const ruleOnBranch = reusable((repo) => {
  project(repo).git("branch", "b");
  repo.git("switch", "-qc", "a");
  saveRule(repo);
  repo.commit();
  repo.git("switch", "-q", "b");
});

for (const section of ["state", "open-questions", "next-steps"]) {
  scenario(`a save of ${section} on a branch with no thread makes one, and never reaches the trunk`, async (repo) => {
    project(repo).git("switch", "-qc", "feat/login");
    const { save } = await converse(repo);
    excludes(await save({ section: "decisions", content: "Ship weekly" }), "Created");
    includes(await save({ section, content: "Half done" }), "Created thread feat-login under main, linked to branch");
    excludes(await save({ section, content: "Nearly done" }), "Created");
    repo.commit();
    mergeBranch(repo, "feat/login");
    const context = await startIn(repo);
    includes(context, "Ship weekly");
    excludes(context, "Half done", "Nearly done");
  });
}

scenario("State that names its thread, or is saved on the trunk, makes no thread", (repo) => {
  project(repo).tm("save", "-s", "state", "Released");
  repo.git("switch", "-qc", "feat");
  repo.tm("save", "-t", "main", "-s", "state", "Frozen");
  assert.deepEqual(repo.files(".threadmind/threads"), [threadFile("main")]);
});

scenario("a rule for the project holds on every branch and worktree until it is merged", async (repo) => {
  ruleOnBranch(repo);
  repo.git("worktree", "add", "-q", "../side", "main");
  for (const folder of [repo, repo.at("../side")]) {
    includesOnce(await startIn(folder), `${RULE} [not yet merged: from a]`);
    assertClean(folder);
  }
  includes(repo.tm("search", "emails"), "thread main, constraints (not yet merged: from a)");
  repo.git("branch", "-m", "a", "renamed");
  includes(await startIn(repo), `${RULE} [not yet merged: from renamed]`);
  repo.git("worktree", "remove", "--force", "../side");
  mergeBranch(repo, "renamed", "squash", { keep: true });
  includesOnce(await startIn(repo), RULE);
  excludes(await startIn(repo), "not yet merged");
  repo.git("revert", "--no-edit", "HEAD");
  excludes(await startIn(repo), RULE);
});

scenario("a conversation in another worktree is told of an uncommitted rule, once", async (repo) => {
  project(repo).git("worktree", "add", "-qb", "side", "../side");
  const { prompt } = await converse(repo);
  saveRule(repo.at("../side"));
  includesOnce((await prompt()).context, RULE);
  assert.equal((await prompt()).context, undefined);
});

const ENDINGS = {
  "its branch is deleted": (repo) => repo.git("branch", "-qD", "a"),
  "it is removed here": (repo) => includes(repo.tm("save", "--remove", RULE), "Branch a still has it"),
  "it is removed on its branch": (repo) => {
    repo.git("switch", "-q", "a");
    repo.tm("save", "--remove", RULE);
    repo.commit();
    repo.git("switch", "-q", "b");
  },
};
for (const [name, end] of Object.entries(ENDINGS)) {
  scenario(`another branch's rule stops holding when ${name}`, async (repo) => {
    ruleOnBranch(repo);
    includes(await startIn(repo), RULE);
    end(repo);
    excludes(await startIn(repo), RULE);
  });
}

scenario("a rule saved on the trunk holds on an older branch, until a teammate's retraction arrives", async (repo) => {
  project(repo).git("branch", "old");
  saveRule(repo);
  repo.commit();
  const clone = cloneOf(repo, "bo");
  repo.git("switch", "-q", "old");
  includes(await startIn(repo), `${RULE} [not yet merged: from main]`);
  clone.tm("save", "--remove", RULE);
  clone.commit();
  repo.git("pull", "-q", clone.path, "main");
  excludes(await startIn(repo), RULE);
});

scenario("a rule that is saved on one branch and committed on another is that one's", async (repo) => {
  saveRule(project(repo));
  repo.git("switch", "-qc", "feat");
  repo.commit();
  repo.git("switch", "-q", "main");
  includes(await startIn(repo), `${RULE} [not yet merged: from feat]`);
});

scenario("a renamed branch keeps its thread, and the next save records the name", async (repo) => {
  branchWith(project(repo), "feat", "## State\n- Half done");
  const { call, save } = await converse(repo);
  repo.git("branch", "-m", "feat", "feat/login");
  includes(await call("context_get"), "Half done");
  assert.equal(await threadAtStart(repo), "feat");
  await save({ section: "state", content: "Nearly done" });
  includes(repo.read(threadFile("feat")), "branch: feat/login", "Nearly done");
});

scenario("link ties a thread to the current branch, and on the trunk unties it", async (repo) => {
  repo.seed().git("switch", "-qc", "feat");
  includes(repo.tm("link", "ui"), "ui is now linked to branch feat.");
  includes(repo.tm("link"), "ui is already linked");
  includes(repo.fails(1, "link", "main"), "main belongs to every branch.");
  repo.commit();
  assert.equal(await threadAtStart(cloneOf(repo, "bo")), "ui");
  mergeBranch(repo, "feat");
  includes(repo.tm("link", "ui"), "ui is now the trunk's");
  excludes(repo.tm("tree"), "[landed]");
  repo.git("switch", "-q", "--detach");
  includes(repo.fails(1, "link", "ui"), "No branch is checked out here.");
});

for (const backend of ["--merge", "--apply"]) {
  for (const isAway of [false, true]) {
    const when = isAway ? "before" : "after";
    scenario(`a rebase ${backend} that stops ${when} the thread's commit keeps to the thread`, async (repo) => {
      const conflicting = (text) => {
        repo.write("README.md", text);
        repo.commit();
      };
      project(repo).git("switch", "-qc", "login");
      if (isAway) conflicting("ours\n");
      repo.tm("create", "login");
      repo.tm("save", "-s", "state", "Half done");
      conflicting("ours\n");
      const { save } = await converse(repo);
      repo.git("switch", "-q", "main");
      conflicting("theirs\n");
      repo.tm("create", "Other");
      repo.commit();
      assert.equal(repo.exec("git", "rebase", backend, "main", "login").code, 1);

      assert.equal(await threadAtStart(repo), "login");
      assert.equal((await startIn(repo)).includes("The rebase has taken thread login's file away"), isAway);
      await save({ section: "decisions", content: "Keep our title" });
      repo.write("README.md", "ours\n");
      repo.git("add", "-A");
      repo.with({ GIT_EDITOR: "true" }).git("rebase", "--continue");
      includesOnce(repo.tm("context", "login"), "Keep our title", "Half done");
      excludes(repo.tm("context", "main"), "Keep our title");
    });
  }
}

scenario("a bisect keeps to the branch's thread", async (repo) => {
  project(repo).git("switch", "-qc", "login");
  for (let i = 0; i < 4; i++) repo.commit();
  repo.tm("create", "login");
  repo.commit();
  repo.git("bisect", "start", "HEAD", "main");
  includes(await startIn(repo), "The bisect has taken thread login's file away");
  repo.tm("save", "-s", "dead-ends", "Not the cache");
  repo.git("bisect", "reset");
  includes(repo.tm("context", "login"), "Not the cache");
  excludes(repo.tm("context", "main"), "Not the cache");
});

for (const variable of ["GITHUB_HEAD_REF", "CI_COMMIT_REF_NAME"]) {
  scenario(`in a detached checkout, ${variable} names the branch`, async (repo) => {
    branchWith(project(repo), "login", "## State\n- Half done");
    const clone = cloneOf(repo, "ci");
    clone.git("switch", "-q", "--detach");
    assert.equal(await threadAtStart(clone.with({ [variable]: "login" })), "login");
    assert.equal(await threadAtStart(clone.with({ [variable]: "" })), "main");
  });
}

scenario("a second project made in a subfolder is that folder's alone", async (repo) => {
  const web = project(repo).at("packages/web");
  includes(web.tm("init"), "Conversations that start in packages/web use it");
  web.tm("save", "-s", "decisions", "Use Svelte");
  includes(web.fails(1, "init", "Again"), "There is already a project for packages/web");
  repo.commit();
  for (const top of [repo, cloneOf(repo, "bo")]) {
    includes(await startIn(top.at("packages/web/src")), "Use Svelte");
    for (const other of [top, top.at("packages/website")]) includes(await startIn(other), "Use SQLite");
  }
  excludes(summaryIn(repo, "main"), "Svelte");
});
