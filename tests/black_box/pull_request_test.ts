import assert from "node:assert/strict";
import { branchWith, mergeBranch, project, startIn } from "../support/branches.ts";
import { conversation, holdingIn } from "../support/correcting.ts";
import { eachReleaseScenario, released } from "../support/released.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const undated = (text) => text.replace(/\d{4}-\d\d-\d\d(?!T)/g, "DAY");

function addedLines(repo) {
  repo.commit();
  return undated(repo.git("show", "--format=")).split("\n").filter((line) => line.startsWith("+- "));
}

scenario("a pull request shows what it overturns, and its details say nothing twice", async (repo) => {
  project(repo.with({ THREADMIND_AUTHOR: "ann" })).git("switch", "-qc", "postgres");
  const bo = repo.with({ THREADMIND_AUTHOR: "bo" });
  await (await conversation(bo)).save({ kind: "decision", text: "Use Postgres", supersedes: ["SQLite"] });
  bo.tm("save", "-t", "main", "-s", "constraints", "Never log emails");
  const [rule, decision] = addedLines(bo);
  assert.equal(rule, '+- Never log emails <!-- tm {"at":"DAY"} -->');
  assert.match(
    decision,
    /^\+- Use Postgres \(replaces ~~Use SQLite~~\) <!-- tm \{"at":"DAY","supersedes":\["\w+"\]\} -->$/,
  );
  excludes(await startIn(bo), "SQLite", "replaces");

  mergeBranch(bo, "postgres");
  bo.tm("tidy", "--yes", "--landed");
  const items = JSON.parse(repo.tm("items", "--all", "--json")).map((
    { text, author, savedIn },
  ) => [text, author, savedIn]);
  assert.deepEqual(items.sort(), [
    ["Never log emails", "bo", "main"],
    ["Use Postgres", "bo", "postgres"],
    ["Use SQLite", "ann", "main"],
  ]);
});

scenario("whatever the old words are, they stay struck text, and no part of the new item", (repo) => {
  project(repo);
  const olds = ["Use ~~two~~ `tildes` <!-- and | more", "It (replaces ~~one~~) more \\", `Long ${"word ".repeat(200)}`];
  for (const [i, old] of olds.entries()) {
    repo.tm("save", "-s", "constraints", `Rule ${i}: ${old}`);
    repo.tm("save", "-s", "constraints", "--supersedes", `Rule ${i}:`, `New ${i}`);
  }
  repo.tm("save", "-s", "decisions", "--supersedes", "SQLite", "Run:\n```sh\nmake db\n```");
  assert.deepEqual(holdingIn(repo), ["New 0", "New 1", "New 2", "Run: ```sh make db ```"]);
  repo.tm("save", repo.tm("context").replace(/^## Thread.*|^ThreadMind.*/gm, ""));
  assert.equal(repo.read(".threadmind/threads/app/main.md").match(/\(replaces ~~(?:Rule|Use SQLite)/g).length, 4);
});

scenario("within one day, an item can be replaced, said again and replaced again", (repo) => {
  project(repo);
  for (let round = 0; round < 2; round++) {
    repo.tm("save", "-s", "decisions", "--supersedes", "SQLite", "Use Postgres");
    assert.deepEqual(holdingIn(repo), ["Use Postgres"]);
    repo.tm("save", "-s", "decisions", "Use SQLite");
    assert.deepEqual(holdingIn(repo), ["Use Postgres", "Use SQLite"]);
  }
});

eachReleaseScenario("a release can retract an item that shows what it replaced", (repo) => {
  branchWith(project(repo), "work", "## State\n- Begun");
  repo.tm("save", "-t", "main", "-s", "decisions", "--supersedes", "SQLite", "Use Postgres");
  repo.commit();
  released(repo).tm("save", "-t", "main", "--remove", "Use Postgres");
  assert.deepEqual(holdingIn(repo), ["Begun", "Use SQLite"]);
});

scenario("init explains the folder, and keeps a README that is there", (repo) => {
  repo.init();
  includes(repo.read(".threadmind/README.md"), "threads/", "threadmind setup");
  repo.write(".threadmind/README.md", "Ours");
  repo.tm("init", "Other");
  assert.equal(repo.read(".threadmind/README.md"), "Ours");
});
