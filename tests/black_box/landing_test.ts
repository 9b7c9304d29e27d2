import assert from "node:assert/strict";
import { assertClean, branchWith, mergeBranch, project, startIn, threadAtStart } from "../support/branches.ts";
import { released, releaseScenario } from "../support/released.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { converse, summaryIn } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const LASTING = ["Sign in by emailed link", "Never store passwords", "OAuth needs a review"];
const SUMMARY = `## Decisions\n- ${LASTING[0]}\n## Constraints\n- ${LASTING[1]}\n## Dead ends\n- ${LASTING[2]}\n` +
  "## State\n- Half done\n## Next steps\n- Write the form";

const landed = reusable((repo, ...flags) => {
  branchWith(project(repo, ...flags), "login", SUMMARY);
  mergeBranch(repo, "login");
});

for (const way of ["merge commit", "squash", "rebase", "fast-forward"]) {
  scenario(`after a ${way}, a fresh clone has the branch's lasting items, until a revert`, async (repo) => {
    branchWith(project(repo, "--team"), "login", SUMMARY);
    repo.tm("save", "-s", "constraints", "--thread-only", "Leave billing alone");
    repo.commit();
    repo.git("switch", "-q", "main");
    if (way !== "fast-forward") repo.commit("meanwhile");
    const base = repo.git("rev-parse", "HEAD");
    mergeBranch(repo, "login", way);

    const clone = cloneOf(repo, "bo");
    for (const folder of [clone, repo]) {
      const context = await startIn(folder);
      includesOnce(context, "Use SQLite", ...LASTING);
      excludes(context, "Half done", "Write the form", "Leave billing alone");
      assert.equal(await threadAtStart(folder), "main");
      includes(folder.tm("tree"), "login [landed]");
      assertClean(folder);
    }

    repo.git("revert", "--no-edit", ...way === "merge commit" ? ["-m", "1", "HEAD"] : [`${base}..`]);
    clone.git("pull", "-q");
    for (const folder of [clone, repo]) excludes(await startIn(folder), ...LASTING);
  });
}

scenario("a thread whose file is on the trunk but not committed has not landed", async (repo) => {
  branchWith(project(repo), "login", SUMMARY);
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--squash", "login");
  excludes(await startIn(repo), ...LASTING);
  repo.commit();
  includes(await startIn(repo), ...LASTING);
});

scenario("a later branch inherits what has landed, and its thread goes under the nearest open one", async (repo) => {
  landed(repo).git("switch", "-qc", "next");
  repo.tm("switch", "login");
  includes(repo.tm("create", "Next"), "Created thread next under main");
  includesOnce(await startIn(repo), ...LASTING);
  repo.tm("done");
  repo.tm("switch", "next");
  includes(repo.tm("create", "After"), "Created thread after under main");
});

scenario("stacked branches land one by one", async (repo) => {
  branchWith(project(repo), "login", SUMMARY);
  branchWith(repo, "logout", "## Decisions\n- Sessions end at midnight", "--parent", "login");
  includesOnce(await startIn(repo), ...LASTING);
  excludes(repo.tm("tree"), "[landed]");
  mergeBranch(repo, "login");
  excludes(await startIn(repo), "midnight");
  repo.git("switch", "-q", "logout");
  includesOnce(await startIn(repo), "midnight", ...LASTING);
  mergeBranch(repo, "logout");
  includesOnce(await startIn(cloneOf(repo, "bo")), "midnight", ...LASTING);
  repo.tm("tidy", "--yes", "--landed");
  includesOnce(summaryIn(repo, "main"), "midnight", ...LASTING);
});

scenario("a branch that goes on after its merge keeps its thread, and lands again", async (repo) => {
  branchWith(project(repo), "login", SUMMARY);
  mergeBranch(repo, "login", "merge commit", { keep: true });
  repo.git("switch", "-q", "login");
  assert.equal(await threadAtStart(repo), "login");
  includesOnce(await startIn(repo), "Half done", ...LASTING);
  repo.tm("save", "-s", "decisions", "Links last an hour");
  repo.commit();
  repo.git("switch", "-q", "main");
  excludes(await startIn(repo), "an hour");
  mergeBranch(repo, "login", "merge commit");
  includesOnce(await startIn(repo), "an hour", ...LASTING);
});

scenario("a running conversation is told once what a pull brings, and what a revert takes", async (repo) => {
  const clone = cloneOf(project(repo), "bo");
  const { prompt } = await converse(clone);
  branchWith(repo, "login", SUMMARY);
  mergeBranch(repo, "login");
  clone.git("pull", "-q");
  const { context } = await prompt();
  includesOnce(context, ...LASTING);
  excludes(context, "Half done");
  assert.equal((await prompt()).context, undefined);

  repo.git("revert", "--no-edit", "HEAD");
  clone.git("pull", "-q");
  includesOnce((await prompt()).context, "Never store passwords");
  assert.equal((await prompt()).context, undefined);
});

scenario("a landed item is removed or superseded from its parent, and a rewrite doesn't copy it", async (repo) => {
  const { save } = await converse(landed(repo));
  await save({ content: `## Decisions\n- Use SQLite\n- ${LASTING[0]}\n- Ship weekly` });
  excludes(summaryIn(repo, "main"), LASTING[0]);
  await save({ remove: ["OAuth"] });
  await save({ section: "decisions", content: "Use passkeys", supersedes: ["emailed link"] });
  repo.commit();
  const context = await startIn(cloneOf(repo, "bo"));
  includesOnce(context, "Use passkeys", LASTING[1]);
  excludes(context, LASTING[0], LASTING[2]);
  includes(repo.tm("search", "emailed"), 'thread login [landed], decisions (replaced in main by "Use passkeys")');
});

scenario("in team mode a teammate may supersede a landed item", async (repo) => {
  const clone = cloneOf(landed(repo, "--team"), "bo");
  clone.tm("save", "-s", "decisions", "--supersedes", "emailed link", "Use passkeys");
  excludes(await startIn(clone), LASTING[0]);
});

scenario("what a landed thread supersedes is marked so in search and why", async (repo) => {
  branchWith(project(repo), "db", "## State\n- Moving");
  repo.tm("save", "-s", "decisions", "--supersedes", "SQLite", "Use Postgres");
  repo.commit();
  mergeBranch(repo, "db");
  excludes(await startIn(repo), "SQLite");
  includes(repo.tm("search", "SQLite"), 'thread main, decisions (replaced in main by "Use Postgres")');
  includes(repo.tm("why", "SQLite"), "Use Postgres");
});

scenario("a landed item that is recalled is not from work that is still open", async (repo) => {
  const filler = Array.from({ length: 400 }, (_, i) => `- Widget ${i} keeps its own separate colour scheme`);
  branchWith(project(repo), "billing", "## Decisions\n- Invoices are rounded by roundHalfEven in the ledger");
  mergeBranch(repo, "billing");
  const file = ".threadmind/threads/app/billing.md";
  repo.write(file, repo.read(file).replace(/"at":"[^"]+"/, '"at":"2025-01-01"'));
  repo.tm("save", "-s", "decisions", "--", filler.join("\n"));
  const { start, talk } = await converse(repo);
  excludes(start, "roundHalfEven");
  const { context } = await talk.hook("user-prompt", { prompt: "Why are invoices rounded with roundHalfEven?" });
  includes(context, "roundHalfEven", "billing]");
  excludes(context, "still open elsewhere");
});

for (const flags of [["--landed"], ["--merge", "login"]]) {
  releaseScenario(`a teammate's tidy ${flags[0]} makes a landing permanent, for the release too`, async (repo) => {
    const clone = cloneOf(landed(repo, "--team"), "bo");
    includes(clone.tm("tidy", "--yes"), "It has landed");
    includes(clone.tm("tree"), "login [landed]");
    includes(clone.tm("tidy", "--yes", ...flags), "Merged login into main: 3 items added.");
    clone.commit();
    repo.git("pull", "-q", clone.path, "main");
    includesOnce(await startIn(repo), ...LASTING);
    includesOnce(released(repo).tm("context", "main"), ...LASTING);
    includes(repo.tm("tree"), "login [done]");
    assert.equal(repo.tm("tidy", "--yes"), "Nothing to tidy.");
    repo.tm("check", "--strict");
    repo.tm("save", "-t", "main", "--remove", "OAuth");
    excludes(await startIn(repo), LASTING[2]);
  });
}

scenario("a landing is not made permanent while an open branch has retracted one of its items", async (repo) => {
  const clone = cloneOf(landed(repo, "--team"), "bo");
  repo.git("switch", "-qc", "cleanup");
  repo.tm("save", "--remove", "OAuth");
  repo.commit();
  clone.git("fetch", "-q");
  includes(clone.tm("tidy", "--yes", "--landed"), "Leave 1 note of login: another branch has yet to bring");
  clone.commit();
  clone.git("merge", "-q", "--squash", "origin/cleanup");
  clone.commit();
  includes(clone.tm("tidy", "--yes", "--landed"), "Merged login into main: 2 items added.");
  excludes(await startIn(clone), LASTING[2]);
});
