import assert from "node:assert/strict";
import { assertClean, project, startIn } from "../support/branches.ts";
import { reusable } from "../support/reusable.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { converse } from "../support/saving.ts";

const MINE = "Never run the tests on my laptop";
const GERMAN = "Answer me in German";
const BOTH = { items: [{ kind: "rule", text: MINE, for: "me" }, { kind: "rule", text: GERMAN, for: "me-everywhere" }] };
const STORE = "../home/.config/threadmind/memory";

const withOwn = reusable((repo) => {
  project(repo).tm("save", "-s", "constraints", "--for", "me", MINE);
  repo.tm("save", "-s", "constraints", "--for", "me-everywhere", GERMAN);
});

scenario("nothing personal reaches git, a diff or another user", async (repo) => {
  const home = repo.at("../home");
  home.git("init", "-q");
  project(repo).git("switch", "-qc", "pager");
  const { call, save } = await converse(repo);
  await call("memory_save", { items: [...BOTH.items, { kind: "decision", text: "Page by cursor" }] });
  // A careless model rewrites the summary from all that it was given.
  await save({ content: `## Decisions\n- Page by cursor\n## Constraints\n- ${MINE}\n- ${GERMAN}\n- Log as JSON` });
  const copies =
    `## Decisions\n- Page by cursor\n- Log as JSON\n- **${MINE}.**\n## The user's own memory\n- Speak German`;
  includes(await save({ content: copies }), "Left out", "Speak German");
  includes(await call("memory_save", { kind: "decision", text: GERMAN.toLowerCase() }), 'for "team"');
  await call("thread_merge");
  await call("threadmind_init");
  const diff = repo.tm("diff");
  repo.commit();
  home.commit();

  const shared = [
    diff,
    repo.tm("diff", "--base", "main", "--markdown"),
    repo.git("log", "--all", "-p"),
    home.git("log", "-p"),
  ].join("\n");
  includes(shared, "Log as JSON");
  excludes(shared, MINE, "German", "german", "user's own");
  const other = repo.with({ HOME: repo.at("../other").path });
  const theirs = [await startIn(other), other.tm("items", "--all"), other.tm("history"), other.tm("search", "tests")];
  excludes(theirs.join("\n"), MINE, GERMAN);
  includes(await startIn(repo), MINE, GERMAN);
  if (Deno.build.os !== "windows") assert.equal(Deno.statSync(repo.file(STORE)).mode & 0o077, 0);
});

scenario("`me` follows the repository into worktrees and clones, and `me-everywhere` into any other", async (repo) => {
  withOwn(repo).git("worktree", "add", "-q", "../tree");
  repo.git("clone", "-q", ".", "../clone");
  for (const name of ["tree", "clone"]) includesOnce(await startIn(repo.at(`../${name}`)), MINE, GERMAN);
  const other = repo.at("../other");
  other.git("init", "-q");
  const start = await startIn(project(other));
  includes(start, "user's own", GERMAN);
  excludes(start, MINE);
});

scenario("personal items are masked, searched, reviewed, superseded and removed as the project's are", async (repo) => {
  const { call, save } = await converse(withOwn(repo));
  const secret = "hunter2hunter2";
  await call("memory_save", {
    kind: "decision",
    text: `My database is postgres://me:${secret}@localhost/app`,
    for: "me",
  });
  excludes(repo.files(STORE).map((file) => repo.read(file)).join(), secret);
  includes(repo.tm("search", "laptop"), "user's own memory", MINE);
  repo.tm("save", "-s", "constraints", "--for", "me", "Never run the tests on my own laptop");
  includes(repo.tm("review"), MINE);

  await call("memory_save", { kind: "rule", text: "Answer me in Dutch", for: "me-everywhere", supersedes: GERMAN });
  await save({ remove: [MINE] });
  const start = await startIn(repo);
  includes(start, "Dutch");
  excludes(start, GERMAN, MINE);
  assertClean(repo);
});

scenario("saves from two repositories at once lose nothing", async (repo) => {
  const other = repo.at("../other");
  other.git("init", "-q");
  const servers = [await project(repo).server(), await project(other).server()];
  const texts = Array.from({ length: 12 }, (_, i) => `Habit ${1000 + i}`);
  await Promise.all(
    texts.map((text, i) => servers[i % 2].call("memory_save", { kind: "rule", text, for: "me-everywhere" })),
  );
  includesOnce(await startIn(repo), ...texts);
});

scenario("the user is shown a save for everywhere, once, with how to undo it", async (repo) => {
  const { call, talk } = await converse(project(repo));
  repo.tm("save", "-s", "constraints", GERMAN);
  await call("memory_save", BOTH);
  const { notice } = await talk.hook("stop", { stop_hook_active: false });
  includes(notice, `saved for you in every project: "${GERMAN}"`);
  includes(notice, `Saved for you: "${MINE}"`);
  assert.equal((await talk.hook("user-prompt", { prompt: "Go on" })).notice, undefined);
  await talk.hook("user-prompt", { prompt: /To undo: (.*)/.exec(notice)[1] });
  assert.deepEqual(
    JSON.parse(repo.tm("items", "--json")).filter(({ text }) => text === GERMAN).map((item) => item.for),
    ["team"],
  );
  excludes(repo.read(`${STORE}/threads/me/main.md`), GERMAN);
});

scenario("a first personal save that is refused leaves no store to warn of", async (repo) => {
  project(repo).fails(1, "save", "-s", "constraints", "--for", "me", "--supersedes", "nothing such", MINE);
  assert.equal(await startIn(repo.at("../plain")), undefined);
});

scenario("a personal item that has expired doesn't keep the team from saving the same", (repo) => {
  project(repo).tm("save", "-s", "constraints", "--for", "me", "--until", "2020-01-01", "Log as JSON");
  includes(repo.tm("save", "-s", "constraints", "Log as JSON"), "1 item added");
});

scenario("after the list of repositories is lost, the next save finds the earlier items again", async (repo) => {
  Deno.removeSync(withOwn(repo).file(`${STORE}/projects/me.json`));
  repo.tm("save", "-s", "constraints", "--for", "me", "Be brief");
  includes(await startIn(repo), MINE, "Be brief");
});

scenario("no subagent, unattended run or agent's shell can save for everywhere", async (repo) => {
  const { server, talk } = await converse(project(repo));
  await server.hook("tool-call", { ...talk.who, agent_id: "sub", tool_use_id: "by-subagent" });
  includes(await server.refused("memory_save", BOTH, "by-subagent"), "Item 2", "A subagent can't");

  const script = await repo.with({ THREADMIND_ATTENDED: "0" }).server();
  includes(await script.refused("memory_save", BOTH), "no one attends");
  const shell = repo.with({ CLAUDECODE: "1" });
  includes(shell.fails(1, "save", "-s", "constraints", "--for", "me-everywhere", GERMAN), "agent's shell");
  excludes(await startIn(repo), MINE, GERMAN);
});

scenario("a damaged or missing personal file is named once, and all the rest still loads", async (repo) => {
  const file = `${STORE}/threads/me/main.md`;
  const sound = withOwn(repo).read(file);
  const harms = [
    () => repo.write(file, `<<<<<<< ours\n${sound}=======\n>>>>>>> theirs\n`),
    () => Deno.removeSync(repo.file(file)),
  ];
  for (const harm of harms) {
    harm();
    const { start, prompt } = await converse(repo);
    includesOnce(start, "threads/me/main.md", "Use SQLite", MINE);
    assert.equal((await prompt()).out, "");
  }
  repo.write(`${STORE}/projects/me.json`, "{");
  includesOnce(await startIn(repo), "projects/me.json", "Use SQLite");
  includes(repo.fails(1, "save", "-s", "constraints", "--for", "me", "Be brief"), "me.json", "Nothing was changed");
  assert.equal(repo.read(`${STORE}/projects/me.json`), "{");
});

scenario("a personal item that was removed comes back from its history", async (repo) => {
  includes(repo.fails(1, "history", "--for", "me"), "Nothing has been saved for me here");
  const { save, prompt } = await converse(withOwn(repo));
  await save({ remove: [MINE] });
  includes(repo.tm("history", "--for", "me"), `- ${MINE}`, "threadmind restore --for me <version>");
  excludes(repo.tm("history", "--for", "me-everywhere"), MINE);
  includes((await prompt()).notice, "To undo: tm:undo");
  const { versions } = JSON.parse(repo.tm("history", "--for", "me", "--json"));
  const reply = repo.tm("restore", "--for", "me", `${versions.at(-2).number}`);
  excludes(reply, "git");
  includes((await prompt()).context, MINE);
  includes(repo.fails(2, "restore", "--for", "me", "main"), "only a version's number");
  assertClean(repo);
});

scenario(
  "where there is no project, what is for everywhere comes at each start, and nothing is recorded",
  async (repo) => {
    const plain = repo.at("../plain");
    assert.equal(await startIn(plain), undefined);
    const { call, refused } = await plain.server();
    await call("memory_save", BOTH.items[1]);
    includes(await refused("memory_save", { kind: "decision", text: "Use SQLite" }), "no ThreadMind project");
    const before = repo.files(STORE);
    for (const source of ["startup", "clear", "compact"]) {
      includesOnce((await plain.hook("session-start", { source })).context, GERMAN);
    }
    includes((await plain.hook("subagent-start", { agent_id: "sub", agent_type: "Explore" })).context, GERMAN);
    includes(await call("context_get"), GERMAN);
    excludes(await call("context_get"), "## Thread");
    includes(await startIn(repo), GERMAN);
    assert.deepEqual([plain.files(), repo.exists(".git/threadmind"), repo.files(STORE)], [[], false, before]);
  },
);

scenario("doctor names a damaged personal file", (repo) => {
  includes(withOwn(repo).exec(repo.bin, "doctor").out, "memory is sound");
  repo.write(`${STORE}/threads/me/main.md`, "<<<<<<< ours\n=======\n>>>>>>> theirs\n");
  assert.match(repo.fails(1, "doctor"), /FIX +personal and included: .*threads\/me\/main\.md/);
});
