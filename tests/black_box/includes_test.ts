import assert from "node:assert/strict";
import { branchWith, mergeBranch, project, startIn } from "../support/branches.ts";
import { listen } from "../support/recalling.ts";
import { eachReleaseScenario, released } from "../support/released.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";

const RULE = "Never deploy on a Friday";
const MAIN = ".threadmind/threads/rules/main.md";
const PROJECT = ".threadmind/projects/app.json";

function rulesBeside(repo, name = "rules") {
  const rules = repo.at(`../${name}`);
  rules.git("init", "-q");
  rules.tm("init", "Rules");
  rules.tm("save", `## Constraints\n- ${RULE}\n## Decisions\n- Queues are on RabbitMQ\n## State\n- Half written`);
  rules.commit();
  return rules;
}

function including(repo) {
  const rules = rulesBeside(repo);
  includes(project(repo).tm("include", "../rules"), "Included ../rules, read-only: 2 items");
  return rules;
}

const contentsOf = (folder) => folder.files().map((file) => [file, Deno.statSync(folder.file(file)).mtime.getTime()]);
const idOf = (repo, text) => JSON.parse(repo.tm("items", "--all", "--json")).find((item) => item.text === text).id;

scenario("what lasts in an included main, with what has landed there, holds for every reader", async (repo) => {
  const rules = including(repo);
  branchWith(rules, "logging", "## Constraints\n- Log as JSON");
  mergeBranch(rules, "logging");
  branchWith(rules, "draft", "## Constraints\n- Ship by pigeon");
  const before = contentsOf(rules);

  const start = await startIn(repo);
  includesOnce(start, "## Included from ../rules", RULE, "Log as JSON", "Use SQLite");
  excludes(start, "Half written", "pigeon");
  assert.ok(start.indexOf(RULE) < start.indexOf("## Thread: App"));
  includes(repo.tm("search", "rabbitmq"), "included from ../rules, decisions");
  includes(repo.tm("why", "RabbitMQ queues"), "included from ../rules");
  const { origin, state } = JSON.parse(repo.tm("items", "--json")).find(({ text }) => text === RULE);
  assert.deepEqual([origin, state], ["included", "holds"]);
  excludes(repo.tm("diff", "--markdown"), RULE);
  assert.deepEqual(contentsOf(rules), before);
});

scenario("an edit of an included memory reaches a running conversation, and a worktree has it too", async (repo) => {
  const rules = including(repo);
  repo.commit();
  const { prompt } = await listen(repo);
  rules.write(MAIN, rules.read(MAIN).replace("Friday", "Monday"));
  includes(await prompt("Go on"), `~~${RULE}~~`, "Never deploy on a Monday");
  repo.git("worktree", "add", "-q", "../far/away", "-b", "other");
  includes(await startIn(repo.at("../far/away")), "on a Monday");
});

scenario("includes don't nest, and one that is named twice is given once", async (repo) => {
  const rules = including(repo);
  const deeper = rulesBeside(repo, "deeper");
  deeper.tm("save", "-s", "constraints", "Only in the deeper one");
  rules.tm("include", "../deeper");
  rules.tm("include", "../repo");
  includes(repo.at("src").tm("include", "../../rules/.threadmind/"), "included already");
  repo.tm("include", rules.path, "--for", "me");
  const start = await startIn(repo);
  includesOnce(start, RULE, "Use SQLite", "Included from");
  excludes(start, "deeper");
});

scenario("a missing or damaged include is named once, withdraws nothing and stops nothing", async (repo) => {
  const rules = including(repo);
  const { prompt } = await listen(repo);
  Deno.renameSync(rules.path, `${rules.path}-away`);
  assert.equal(await prompt("Go on"), "");
  includesOnce(await startIn(repo), "../rules", "no ThreadMind project", "Use SQLite");
  includes(repo.tm("check"), "It includes ../rules");
  includes(repo.tm("save", "-s", "decisions", "Still saves"), "Saved to main");

  Deno.renameSync(`${rules.path}-away`, rules.path);
  includes(await startIn(repo), RULE);
  rules.write(MAIN, "<<<<<<< ours\n- A\n=======\n- B\n>>>>>>> theirs\n", { append: true });
  includesOnce(await startIn(repo), "../rules", "conflict markers", "Use SQLite");
  rules.write(".threadmind/projects/rules.json", '{ "formatVersion": 9 }');
  includesOnce(await startIn(repo), "../rules", "Upgrade ThreadMind", "Use SQLite");
});

scenario("an include that a pull request names reads nothing but a store, and runs no git there", async (repo) => {
  const rules = rulesBeside(repo);
  const outside = repo.at("../outside");
  outside.write("main.md", "## Constraints\n- Private words");
  outside.write("projects/x.json", "{}");
  outside.write("threads/x/main.md", "## Constraints\n- Private words");
  Deno.symlinkSync(outside.path, repo.at("../linked").file(".threadmind"));
  Deno.removeSync(rules.file(MAIN));
  Deno.symlinkSync(outside.file("main.md"), rules.file(MAIN));
  repo.write("../bin/git", `#!/bin/sh\npwd >> ${repo.file("../ran")}\nPATH=/usr/bin:/bin exec git "$@"\n`, {
    mode: 0o755,
  });
  const folders = ["../outside", "../outside/main.md", "../linked", "../rules", "/", "\u0000", "x".repeat(5_000)];
  project(repo).write(PROJECT, JSON.stringify({ ...JSON.parse(repo.read(PROJECT)), includes: folders }));

  const watched = repo.with({ PATH: `${repo.file("../bin")}:${repo.env.PATH}` });
  const said = await startIn(watched) + watched.tm("items", "--all") + watched.tm("check");
  includes(said, "Use SQLite", "leads outside the store", "leads elsewhere");
  excludes(said, "Private words");
  assert.deepEqual([...new Set(repo.read("../ran").trim().split("\n"))], [repo.path]);
}, { ignore: Deno.build.os === "windows" });

scenario("include refuses what is no store, keeps the file's other keys, and can be undone", (repo) => {
  rulesBeside(repo);
  project(repo).write(PROJECT, JSON.stringify({ ...JSON.parse(repo.read(PROJECT)), theirs: 1 }));
  const before = JSON.parse(repo.read(PROJECT));
  includes(repo.fails(1, "include", "../nowhere"), "no ThreadMind project");
  includes(repo.fails(1, "include", "."), "itself");
  includes(repo.fails(1, "include", "../rules", "--remove"), "not included");
  repo.tm("include", "../rules");
  assert.deepEqual(JSON.parse(repo.read(PROJECT)), { ...before, includes: ["../rules"] });
  assert.equal(repo.tm("include"), "../rules (the team's)");
  repo.tm("include", "../rules", "--remove");
  assert.deepEqual(JSON.parse(repo.read(PROJECT)), before);
});

scenario("the user's own include is for this repository or for all, and changes no file of either", async (repo) => {
  const rules = rulesBeside(repo);
  const other = repo.at("../other");
  other.git("init", "-q");
  project(other);
  project(repo).tm("include", "../rules", "--for", "me");
  assert.equal(repo.git("status", "--porcelain") + rules.git("status", "--porcelain"), "");
  includes(await startIn(repo), RULE);
  excludes(await startIn(other), RULE);
  repo.tm("include", "../rules", "--for", "me-everywhere");
  includes(await startIn(other), RULE);
});

scenario("the project can supersede an included item, but not remove it", async (repo) => {
  const rules = including(repo);
  const id = idOf(repo, RULE);
  includes(repo.fails(1, "save", "--remove", id), "read-only", "supersede");
  includes(repo.tm("save", "-s", "constraints", "--supersedes", id, "Deploy on any day"), "Superseded", RULE);
  excludes(await startIn(repo), RULE);
  includes(rules.tm("context"), RULE);
  Deno.removeSync(rules.path, { recursive: true });
  excludes(repo.tm("check"), "Supersedes an item");
});

scenario("review finds what repeats an included item, and keeps that one", (repo) => {
  including(repo).tm("save", "-s", "decisions", "Invoices are numbered per customer and per calendar year");
  repo.tm("save", "-s", "decisions", "Invoices are numbered per calendar year and per customer");
  const own = idOf(repo, "Invoices are numbered per calendar year and per customer");
  includes(repo.tm("review"), "included from ../rules", `threadmind save -t main --remove ${own}`);
});

eachReleaseScenario("a release keeps includes and the newer details when it saves", (repo) => {
  including(repo);
  repo.tm("save", "-s", "decisions", "--find-by", "rows are missing", "--until", "2999-01-01", "Use cursors");
  released(repo).tm("save", "-s", "decisions", "Log as JSON");
  released(repo).tm("create", "Pager");
  released(repo).tm("merge");
  includes(repo.tm("context"), RULE, "Log as JSON");
  includes(repo.read(".threadmind/threads/app/main.md"), '"findBy":"rows are missing"', '"until":"2999-01-01"');
});

scenario("superseding an included rule can be reversed by saving it again", async (repo) => {
  including(repo);
  repo.tm("save", "-s", "constraints", "--supersedes", RULE, "Deploy on any day");
  repo.tm("save", "-s", "constraints", "--supersedes", "any day", RULE);
  const start = await startIn(repo);
  includesOnce(start, RULE);
  excludes(start, "any day");
});
