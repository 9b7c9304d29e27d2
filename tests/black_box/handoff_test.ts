import assert from "node:assert/strict";
import { excludes, includes, scenario, sleep } from "../support/sandbox.ts";
import { Talk } from "../support/transcript.ts";

let calls = 0;

function run(talk, command, hook_event_name = "PostToolUse") {
  return talk.hook("branch-check", { hook_event_name, tool_use_id: `t${calls++}`, tool_input: { command } });
}

/** A conversation on a branch with no thread, which has edited two files. */
async function working(repo) {
  repo.init();
  repo.commit();
  repo.git("switch", "-qc", "pager");
  const talk = new Talk(repo, "first-one");
  await talk.start();
  await talk.turn(20_000, "Build the pager, and don't touch the footer");
  for (const file of ["pager.ts", "rows.ts"]) await talk.edit(file);
  return talk;
}

async function cleared(talk, id = "second-one") {
  await talk.hook("session-end", { reason: "clear" });
  const next = new Talk(talk.folder, id);
  return { next, ...await next.start("clear") };
}

scenario("a hand-off says what is committed and what isn't", async (repo) => {
  const talk = await working(repo);
  await talk.edit("again.ts");
  repo.git("add", "rows.ts", "again.ts");
  repo.git("commit", "-qm", "Rows");
  repo.write("again.ts", "More");
  const { context } = await cleared(talk);
  includes(context, "- Files edited: again.ts, pager.ts (not committed)\n- Edited and committed: rows.ts\n");
});

scenario("a hand-off names each test whose last run failed, and doesn't trust a pipe", async (repo) => {
  const talk = await working(repo);
  for (const command of ["npm test", "pytest api", "go test ./..."]) await run(talk, command, "PostToolUseFailure");
  for (const command of ["pytest api 2>&1", "npm run check", "npm test | tail"]) await run(talk, command);
  const { context } = await cleared(talk);
  includes(context, "- Last test: `npm test | tail` result unknown\n");
  includes(context, "- Not run again since: `go test ./...` failed; `npm test` failed\n");
});

scenario("a hand-off has no rule without the words that took it back", async (repo) => {
  const talk = await working(repo);
  for (const prompt of ["Never use lodash", "Actually lodash is fine now", "Sort the rows"]) {
    await talk.turn(21_000, prompt);
  }
  includes((await cleared(talk)).context, 'latest first: "Actually lodash is fine now"; "Never use lodash"');
});

const ENDINGS = {
  "merged and left for a new one": [["switch", "-q", "main"], ["merge", "-q", "pager"], ["switch", "-qc", "next"]],
  "left for a new one": [["switch", "-qc", "next"]],
  "squashed and deleted": [["switch", "-q", "main"], ["merge", "-q", "--squash", "pager"], ["commit", "-qm", "Pager"], [
    "branch",
    "-qD",
    "pager",
  ]],
  "merged while it is still checked out": [["branch", "-f", "main", "pager"]],
};

for (const [ending, commands] of Object.entries(ENDINGS)) {
  scenario(`committed work isn't handed on once its branch is ${ending}, but its words are`, async (repo) => {
    const talk = await working(repo);
    repo.commit();
    for (const command of commands) repo.git(...command);
    await run(talk, "git status");
    const { context, next } = await cleared(talk);
    excludes(context, "Hand-off", "pager");
    includes((await next.hook("user-prompt", { prompt: "continue" })).context, "» Build the pager");
  });
}

scenario("work that is uncommitted, or is committed on the new branch, goes along to it", async (repo) => {
  const talk = await working(repo);
  repo.git("switch", "-qc", "second");
  await run(talk, "git switch -c second");
  repo.git("switch", "-qc", "third");
  repo.commit();
  await run(talk, "git switch -c third && git commit -am Pager");
  includes((await cleared(talk)).context, "Build the pager", "Edited and committed: rows.ts, pager.ts");
});

scenario("after finished work, only what came since is handed on, with the request that began it", async (repo) => {
  const talk = await working(repo);
  repo.commit();
  await talk.turn(21_000, "Now the search box, on a branch of its own");
  repo.git("switch", "-qc", "search");
  await talk.edit("search.ts");
  const { context } = await cleared(talk);
  includes(context, "the search box", "Files edited: search.ts (not committed)");
  excludes(context, "pager");
});

scenario("work that one conversation left and the next one committed is finished too", async (repo) => {
  const { next, context } = await cleared(await working(repo));
  includes(context, "Hand-off");
  await next.turn(30_000, "commit the pager and start a new branch");
  repo.commit();
  repo.git("switch", "-qc", "next");
  await run(next, "git switch -c next");
  assert.doesNotMatch((await cleared(next, "third-one")).context, /Hand-off/);
});

scenario("a look at another branch, or a stash, doesn't finish the work", async (repo) => {
  const talk = await working(repo);
  repo.git("add", "rows.ts");
  repo.git("commit", "-qm", "Rows");
  for (const command of [["stash", "-qu"], ["switch", "-qc", "second"], ["stash", "pop", "-q"]]) {
    repo.git(...command);
    await run(talk, `git ${command.join(" ")}`);
  }
  repo.commit();
  await run(talk, "npm test", "PostToolUseFailure");
  for (const branch of ["main", "second"]) {
    repo.git("switch", "-q", branch);
    await run(talk, `git switch ${branch}`);
  }
  includes((await cleared(talk)).context, "Build the pager", "`npm test` failed", "pager.ts");
});

for (const ending of ["left for a new one", "merged while it is still checked out"]) {
  scenario(`a rule that was said after the commit is handed on, though the branch is ${ending}`, async (repo) => {
    const talk = await working(repo);
    repo.commit();
    // A commit's time is in whole seconds.
    await sleep(1_100);
    await talk.turn(21_000, "From now on never use lodash");
    for (const command of ENDINGS[ending]) repo.git(...command);
    await run(talk, "git status");
    const { context } = await cleared(talk);
    includes(context, "never use lodash");
    excludes(context, "pager");
  });
}

scenario("a rule of the user's that is recalled comes with what took it back", async (repo) => {
  const talk = await working(repo);
  const rules = Array.from(
    { length: 60 },
    (_, i) => `Never show widget${i} ${"on any of the pages at all, ".repeat(6)}`,
  );
  talk.via = await repo.server();
  for (const prompt of ["Never use lodash for cloning invoices", "Scratch that", ...rules]) {
    await talk.turn(21_000, prompt);
  }
  talk.via = repo;
  excludes((await talk.start("compact")).context, "» Never use lodash");
  const { context } = await talk.hook("user-prompt", { prompt: "is lodash good for cloning invoices?" });
  includes(context, 'Never use lodash for cloning invoices Later: "Scratch that"');
});
