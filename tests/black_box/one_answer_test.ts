import assert from "node:assert/strict";
import { assertGone, assertHolds, itemWith, json } from "../support/answers.ts";
import { branchWith, mergeBranch, project } from "../support/branches.ts";
import { listen } from "../support/recalling.ts";
import { released, releaseScenario } from "../support/released.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { threadFile } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const OLD = "Indent Python with tabulators";
const NEW = "Indent Python with four blanks";
const TRAP = "Memcached evicts tokens silently";

scenario("items lists what holds, and with --all every item and its state", (repo) => {
  repo.seed();
  repo.tm("save", "-s", "decisions", "--supersedes", "SQLite", "--path", "README.md", "Use Postgres");
  repo.tm("save", "-s", "constraints", "--thread-only", "Leave the tests alone");
  repo.tm("save", "--remove", "GraphQL");
  const [rule, , decision] = json(repo, "items");
  assert.deepEqual([rule.kind, rule.for, rule.text], ["rule", "task", "Leave the tests alone"]);
  const { id, at, author, ...rest } = decision;
  assert.match(`${id} ${at} ${author}`, /^[0-9a-z]{7} 20\d\d-\S+ dev-one-\w+$/);
  assert.deepEqual(rest, {
    ...{ kind: "decision", text: "Use Postgres", state: "holds", for: "team", origin: "thread", thread: "api" },
    ...{ savedIn: "api", branch: null, paths: ["README.md"], replacedBy: null, mark: null, findBy: null, until: null },
    check: null,
  });
  assert.deepEqual(json(repo, "items", "--all").slice(3).map(({ text, state }) => `${text}: ${state}`), [
    "Root state: elsewhere",
    "Buttons are blue: elsewhere",
    "Use SQLite: superseded",
    "REST, not GraphQL: withdrawn",
  ]);
  includes(repo.tm("items", "--all"), `${id} · decision`, 'superseded: replaced in api by "Use Postgres"');
});

scenario("an id names an item wherever one can be named", async (repo) => {
  repo.seed();
  const idOf = (words) => itemWith(repo, words).id;
  const { call, refused } = await repo.server();
  for (const shown of [repo.tm("why", idOf("SQLite")), await call("memory_search", { query: idOf("SQLite") })]) {
    includes(shown, idOf("SQLite"), "Use SQLite");
  }
  includes(await refused("summary_update", { threadId: "main", remove: "e" }), `${idOf("SQLite")} "Use SQLite"`);
  includes(await refused("summary_update", { remove: "zzzzzzz" }), 'No item has the id or contains "zzzzzzz"');
  await call("summary_update", { section: "decisions", content: "Use Postgres", supersedes: `[${idOf("SQLite")}]` });
  includes(repo.tm("why", idOf("SQLite")), 'replaced in api by "Use Postgres"');
  // One is inherited, and one is a sibling's.
  repo.tm("save", "--remove", idOf("emails").toUpperCase(), "--remove", idOf("Buttons"));
  assert.deepEqual(["emails", "Buttons"].map((words) => itemWith(repo, words).state), ["withdrawn", "withdrawn"]);
  includes(repo.tm("search", idOf("Buttons")), "retracted", "Buttons are blue");
});

scenario("a rule that another branch has replaced is recalled only as its replacement", async (repo) => {
  project(repo).tm("save", "-s", "constraints", OLD);
  repo.commit();
  repo.git("switch", "-qc", "style");
  repo.tm("save", "-s", "constraints", "--supersedes", OLD, NEW);
  repo.commit();
  repo.git("switch", "-q", "main");
  const { start, prompt } = await listen(repo);
  includes(start, NEW);
  excludes(start + await prompt(`should I ${OLD}?`), "tabulators");
  assertGone(repo, OLD);
  assertHolds(repo, NEW);
});

scenario("an item that was merged is found by its path as the parent's", (repo) => {
  repo.seed().tm("save", "-s", "decisions", "--path", "README.md", "Keep the readme brief");
  repo.tm("merge");
  assert.deepEqual(json(repo, "search", "--path", "README.md").map(({ source }) => source), ["thread main, decisions"]);
});

scenario("check flags only what holds, and reports a supersession that has no target", (repo) => {
  project(repo).tm("save", "-s", "decisions", "--path", "README.md", OLD);
  repo.commit();
  repo.git("rm", "-q", "README.md");
  repo.commit();
  includes(repo.fails(1, "check", "--strict"), OLD);
  repo.tm("save", "-s", "decisions", "--supersedes", OLD, NEW);
  repo.tm("check", "--strict");
  repo.tm("save", "--remove", OLD);
  assert.match(
    repo.fails(1, "check", "--strict"),
    /main\.md:\d+: warning: "Indent.*Supersedes an item that is nowhere/,
  );
});

scenario("what lands under an open thread supersedes there, and not above it", (repo) => {
  project(repo).tm("save", "-s", "decisions", OLD);
  repo.tm("create", "Epic");
  repo.commit();
  branchWith(repo, "part", "## State\n- Begun", "--parent", "epic");
  repo.tm("save", "-s", "decisions", "--supersedes", OLD, NEW);
  repo.commit();
  mergeBranch(repo, "part");
  repo.tm("switch", "main");
  assertHolds(repo, OLD);
  assertGone(repo, NEW);
  repo.tm("switch", "epic");
  assertGone(repo, OLD);
  assertHolds(repo, NEW);
});

scenario("a thread's resource and a branch's diff leave out what has ended", async (repo) => {
  project(repo);
  branchWith(repo, "style", `## Decisions\n- ${OLD}`);
  repo.tm("save", "-s", "decisions", "--supersedes", OLD, NEW);
  repo.tm("create", "Spike");
  repo.tm("save", "-s", "decisions", "Keys expire hourly");
  repo.tm("abandon", "Too slow");
  repo.tm("switch", "style");
  const { client } = await repo.server();
  const read = async (id) => (await client.readResource({ uri: `threadmind://thread/${id}` })).contents[0].text;
  assert.equal(await read("style"), `# style\n\n## Decisions\n\n- ${NEW}`);
  assert.equal(await read("spike"), '# Spike\n\n## Dead ends\n\n- Abandoned spike ("Spike"): Too slow');
  assert.equal(
    repo.tm("diff", "--base", "main", "--markdown"),
    `### Dead ends\n\n- Abandoned spike ("Spike"): Too slow\n\n### Superseded\n\n- Was: ${OLD}\\\n  Now: ${NEW}`,
  );
});

scenario("why and search find a word by any of its forms, whatever shares its stem", (repo) => {
  project(repo).tm(
    "save",
    "-s",
    "decisions",
    "--",
    [
      "- Containers run as a user without privileges",
      "- Providers are tried in order of price",
      "- Logging is configured at boot",
    ].join("\n"),
  );
  for (const [word, found] of [["containers", "privileges"], ["providers", "price"], ["configuration", "boot"]]) {
    includes(repo.tm("why", word), found);
    includes(repo.tm("search", word), found);
  }
  includes(repo.tm("search", "privil"), "privileges");
});

scenario("in team mode, items stay their author's whoever makes the landing permanent", (repo) => {
  project(repo.with({ THREADMIND_AUTHOR: "lead" }), "--team");
  const ann = repo.with({ THREADMIND_AUTHOR: "ann" });
  branchWith(ann, "style", `## Decisions\n- ${NEW}`);
  ann.write(".threadmind/threads/app/style.md", "- Typed by hand\n", { append: true });
  ann.commit();
  mergeBranch(repo, "style");
  const bo = cloneOf(repo, "bo");
  bo.tm("tidy", "--yes", "--landed");
  for (const words of [NEW, "Typed by hand"]) {
    assert.equal(itemWith(bo, words).author, "ann");
    bo.with({ THREADMIND_AUTHOR: "ann" }).tm("save", "--remove", words);
    excludes(bo.tm("context"), words);
  }
});

const landedWithTrap = reusable((folder) => {
  project(folder);
  branchWith(folder, "cache", `## Decisions\n- ${NEW}\n## Dead ends\n- ${TRAP}`);
  folder.tm("save", "-s", "constraints", "--thread-only", "Leave the migrations alone");
  folder.commit();
  mergeBranch(folder, "cache");
});

releaseScenario("a thread that the first release merged reads as if this one had", (repo) => {
  landedWithTrap(repo);
  released(repo).tm("tidy", "--yes", "--merge", "cache");
  repo.commit();
  assertHolds(repo, TRAP);
  assertHolds(repo, NEW);
  assertGone(repo, "Leave the migrations alone");
  repo.tm("save", "--remove", TRAP);
  assertGone(repo, TRAP);
});

releaseScenario("a dead end that was retracted after the latest release's merge stays so", (repo) => {
  const old = released(repo);
  landedWithTrap(old);
  old.tm("tidy", "--yes", "--landed");
  old.commit();
  old.tm("save", "--remove", TRAP);
  assertGone(repo, TRAP);
  repo.commit();
  assertGone(cloneOf(repo, "bo"), TRAP);
}, { release: "latest" });

scenario("a branch that didn't know of a merge still adds to the merged thread, and retracts from it", (repo) => {
  landedWithTrap(repo);
  const bo = cloneOf(repo, "bo");
  bo.git("switch", "-qc", "late");
  bo.tm("save", "-t", "cache", "--remove", TRAP);
  bo.tm("save", "-t", "cache", "-s", "decisions", "Warm caches at deploy");
  bo.commit();
  repo.tm("tidy", "--yes", "--landed");
  repo.commit();
  repo.git("pull", "-q", "--no-rebase", "--no-edit", bo.path, "late");
  for (const _ of ["as notes", "folded"]) {
    assertGone(repo, TRAP);
    assertHolds(repo, "Warm caches at deploy");
    repo.tm("tidy", "--yes");
  }
  repo.tm("save", "-s", "dead-ends", TRAP);
  assertHolds(repo, TRAP);
});

for (const keep of [false, true]) {
  scenario(`a branch that lands on a release branch holds there${keep ? ", though it is kept" : ""}`, (repo) => {
    project(repo).git("switch", "-qc", "release/1.0");
    branchWith(repo, "fix", `## Constraints\n- ${NEW}`);
    repo.git("switch", "-qc", "stacked");
    assert.equal(itemWith(repo, NEW).origin, "thread");
    repo.git("switch", "-q", "release/1.0");
    repo.git("merge", "-q", "--squash", "fix");
    repo.commit("Squashed");
    if (!keep) repo.git("branch", "-qD", "fix");
    assertHolds(repo, NEW);
    includes(repo.tm("tree"), "fix [landed]");
    repo.git("switch", "-q", "main");
    assertGone(repo, NEW);
  });
}

scenario("the same words under another sub-heading of another thread are another item", (repo) => {
  project(repo).tm("save", "## Constraints\n### Production\n- Back up first");
  repo.tm("create", "Stage");
  repo.tm("save", "## Constraints\n### Staging\n- Back up first");
  const [staging, production] = ["Staging", "Production"].map((name) => itemWith(repo, name).id);
  assert.notEqual(staging, production);
  repo.tm("save", "-s", "constraints", "--supersedes", staging, "Staging needs no backup");
  const holding = () => json(repo, "items").map(({ text }) => text).filter((text) => text.includes("Back up"));
  assert.deepEqual(holding(), ["Production › Back up first"]);
  repo.tm("save", "--remove", staging);
  assert.deepEqual(holding(), ["Production › Back up first"]);
});

scenario("an item is superseded whatever time it claims, in whatever zone", (repo) => {
  project(repo);
  const soon = `${new Date(Date.now() + 3_600_000).toISOString().slice(0, 19)}+02:00`;
  for (const [at, old] of [["2999-01-01", "Redis"], ["2999-01-01T10:00:00Z", "Kafka"], [soon, "Solr"]]) {
    repo.write(".threadmind/threads/app/main.md", `- Use ${old} <!-- tm {"at":"${at}"} -->\n`, { append: true });
    includes(repo.tm("save", "-s", "decisions", "--supersedes", old, `Drop ${old.slice(0, 2)}`), "Superseded");
    excludes(repo.tm("context"), `Use ${old}`);
  }
});

scenario(
  "off the trunk a thread lands by a fast-forward and stays landed, but a rewritten lower branch has not",
  (repo) => {
    project(repo).git("switch", "-qc", "release");
    for (const [name, way] of [["quick", "--ff-only"], ["slow", "--no-ff"]]) {
      branchWith(repo, name, `## Constraints\n- Pin ${name}ssl`, "--parent", "main");
      repo.git("switch", "-q", "release");
      repo.git("merge", "-q", "--no-edit", way, name);
      repo.git("branch", "-qf", name, "release");
      includes(repo.tm("context", "main"), `Pin ${name}ssl`);
    }
    branchWith(repo, "lower", "## Constraints\n- Pin zlib", "--parent", "main");
    repo.git("branch", "upper");
    repo.git("commit", "-q", "--amend", "-m", "reworded");
    repo.git("switch", "-q", "upper");
    excludes(repo.tm("context", "main"), "Pin zlib");
    includes(repo.tm("context", "main"), "Pin slowssl");
  },
);

scenario("a rule that its own branch has superseded holds on no other", (repo) => {
  project(repo).git("switch", "-qc", "deploys");
  repo.tm("save", "-t", "main", "-s", "constraints", "Deploy on Mondays");
  repo.tm("save", "-t", "main", "-s", "decisions", "--supersedes", "Mondays", "Deploys are automatic");
  repo.commit();
  repo.git("switch", "-q", "main");
  excludes(repo.tm("context"), "Mondays");
});

scenario("the items of a thread that only another branch has are elsewhere, until that lacks them too", (repo) => {
  const stateOf = (words) => `${itemWith(repo, words).state}: ${itemWith(repo, words).mark}`;
  project(repo).git("worktree", "add", "-q", "-b", "cache", "../cache");
  const other = repo.at("../cache");
  other.tm("create", "Cache");
  other.tm("save", "## Decisions\n- Use Redis\n- Keys are hashed\n- Warm it at night");
  other.tm("save", "-s", "decisions", "--supersedes", "Use Redis", "Use Valkey");
  other.tm("save", "--remove", "Warm it");
  assert.equal(stateOf("hashed"), "elsewhere: on branch cache");
  other.commit();
  repo.git("worktree", "remove", other.path);
  assert.deepEqual(["hashed", "Use Redis", "Warm it"].map(stateOf), [
    "elsewhere: on branch cache",
    'superseded: replaced by "Use Valkey"',
    "withdrawn: no longer in cache",
  ]);
  includes(repo.tm("search", "hashed"), "thread cache, decisions (on branch cache)");
  excludes(repo.tm("context"), "hashed");

  repo.git("switch", "-q", "cache");
  repo.git("rm", "-q", threadFile("cache"));
  repo.commit();
  repo.git("switch", "-q", "main");
  assert.equal(stateOf("hashed"), "withdrawn: no longer in cache");
});

scenario(
  "what another branch has saved into a thread that is here too is elsewhere, unless it was retracted here",
  (repo) => {
    const stateOf = (words) => `${itemWith(repo, words).state}: ${itemWith(repo, words).mark}`;
    project(repo).git("worktree", "add", "-q", "-b", "work", "../work");
    const other = repo.at("../work");
    other.tm("save", "-t", "main", "## Decisions\n- Queue on Redis\n- Keys are hashed\n- Warm it at night");
    other.tm("save", "-t", "main", "--remove", "Warm it");
    assert.equal(stateOf("Redis"), "elsewhere: on branch work");
    other.commit();
    repo.git("worktree", "remove", other.path);
    repo.tm("save", "--remove", "Use SQLite");
    assert.deepEqual(["Redis", "Warm it", "SQLite"].map(stateOf), [
      "elsewhere: on branch work",
      "withdrawn: no longer in main",
      "withdrawn: no longer in main",
    ]);
    includes(repo.tm("search", "redis"), "thread main, decisions (on branch work)");
    excludes(repo.tm("context"), "Redis");

    repo.commit();
    mergeBranch(repo, "work", "squash", { keep: true });
    repo.tm("save", "--remove", "Queue on Redis");
    repo.commit();
    assert.deepEqual(["Redis", "hashed"].map(stateOf), ["withdrawn: no longer in main", "holds: null"]);
  },
);
