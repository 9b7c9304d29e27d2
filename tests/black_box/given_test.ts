// A conversation is given each item once, and is owed what it should have and doesn't.
import assert from "node:assert/strict";
import { mountScenario, withMounts } from "../support/mounts.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";
import { Talk } from "../support/transcript.ts";

const OLD_RULE = "Never log emails";
const NEW_RULE = "Audit trails must name the recipient";
const OTHER_ITEMS = ["Use SQLite", "REST, not GraphQL"];

/** A conversation that has been given its start. With `way` as "command", its hooks don't go through the server. */
async function begin(repo, way = "tool") {
  const server = await repo.server();
  const talk = new Talk(repo, "session-1", way === "tool" ? server : repo);
  const { context } = await talk.start();
  return {
    talk,
    start: context,
    call: (name, input) => server.callAs(talk.who, name, input),
    // Small talk, so that nothing comes because it is relevant.
    prompt: async () => (await talk.hook("user-prompt", { prompt: "Go on" })).context ?? "",
    ran: async (command) => (await talk.hook("branch-check", { tool_input: { command } })).context ?? "",
  };
}

function addRule(folder, rule) {
  folder.tm("save", "-t", "main", "-s", "constraints", rule);
}

function reverseRule(folder) {
  folder.tm("save", "-t", "main", "--remove", OLD_RULE);
  addRule(folder, NEW_RULE);
}

scenario("a rewrite keeps the decisions that the start had no room for", async (repo) => {
  const decisions = Array.from(
    { length: 150 },
    (_, i) => `Decision ${1000 + i}: this module keeps its own queue, because sharing one stalled the nightly import.`,
  );
  const asList = (items) => items.map((item) => `- ${item}`).join("\n");
  repo.seed().tm("save", `## Decisions\n${asList(decisions)}`);
  const { start, call } = await begin(repo);
  const shown = decisions.filter((decision) => start.includes(decision));
  assert.ok(shown.length > 0 && shown.length < decisions.length, `the start showed ${shown.length}`);

  await call("summary_update", { content: `## Decisions\n${asList([...shown, "Paginate by cursor"])}` });
  includesOnce(repo.read(".threadmind/threads/app/api.md"), ...decisions, "Paginate by cursor");
});

scenario("a merge with a parentSummary keeps the parent's next step, which the child was never given", async (repo) => {
  repo.seed().tm("save", "-s", "next-steps", "Publish the schema");
  repo.tm("create", "Pager");
  const { start, call } = await begin(repo);
  excludes(start, "Publish the schema");

  await call("thread_merge", { parentSummary: "## Decisions\n- REST, not GraphQL\n- Paginate by cursor" });
  includes(repo.read(".threadmind/threads/app/api.md"), "Paginate by cursor", "Publish the schema");
});

scenario("a thread created under another parent brings that parent's rule, once", async (repo) => {
  repo.seed().tm("create", "Billing", "--parent", "main");
  repo.tm("save", "-s", "constraints", "Amounts are whole cents");
  repo.tm("switch", "api");
  const { start, call, prompt } = await begin(repo);
  excludes(start, "Amounts are whole cents");

  const told = await call("thread_create", { title: "Refunds", parentId: "billing" }) + await prompt();
  includesOnce(told, "Amounts are whole cents");
  excludes(told, OLD_RULE);
  assert.equal(await prompt(), "");
});

for (const way of ["command", "tool"]) {
  scenario(`through the ${way}: a rule that \`git pull\` reverses is told right after the pull`, async (repo) => {
    const teammate = cloneOf(repo.seed(), "bo");
    const { prompt, ran } = await begin(repo, way);
    reverseRule(teammate);
    teammate.commit();
    repo.git("pull", "-q", teammate.path, "main");

    includesOnce(await ran("git pull"), NEW_RULE, OLD_RULE);
    assert.equal(await prompt(), "");
  });

  scenario(`through the ${way}: a rule reversed in a terminal is told with the next prompt`, async (repo) => {
    const { prompt } = await begin(repo.seed(), way);
    reverseRule(repo);
    includesOnce(await prompt(), NEW_RULE, OLD_RULE);
  });

  scenario(`through the ${way}: a rule that arrives is told once, without the other items`, async (repo) => {
    const { prompt, ran } = await begin(repo.seed(), way);
    assert.equal(await prompt(), "");
    addRule(repo, NEW_RULE);

    const told = await prompt();
    includesOnce(told, NEW_RULE);
    excludes(told, OLD_RULE, ...OTHER_ITEMS);
    assert.deepEqual([await ran("ls"), await prompt()], ["", ""]);
  });
}

scenario("word that an item is withdrawn quotes it, once, and only if it was given", async (repo) => {
  const { prompt } = await begin(repo.seed());
  repo.tm("save", "-t", "main", "--remove", OLD_RULE);
  repo.tm("save", "-t", "ui", "--remove", "Buttons are blue");

  const told = await prompt();
  includesOnce(told, OLD_RULE);
  excludes(told, "Buttons are blue", ...OTHER_ITEMS);
  assert.equal(await prompt(), "");
});

scenario("the agent's own saves and removals are not sent back to it, but reach another conversation", async (repo) => {
  const { call, prompt, ran } = await begin(repo.seed());
  const other = new Talk(repo.with({ CLAUDE_PID: "4190000" }), "session-2");
  await other.start();
  await call("summary_update", { section: "constraints", content: NEW_RULE });
  await call("summary_update", { threadId: "main", section: "decisions", content: "Prices are in cents" });
  await call("summary_update", { remove: "GraphQL" });

  assert.deepEqual([await ran("ls"), await prompt()], ["", ""]);
  const { context } = await other.hook("user-prompt", { prompt: "Go on" });
  includes(context, NEW_RULE, "Prices are in cents", "REST, not GraphQL");
});

scenario("a compaction empties the record of what was given", async (repo) => {
  repo.seed().tm("save", "-t", "ui", "-s", "constraints", "Contrast is at least 4.5");
  const { talk, call, prompt } = await begin(repo);
  includes(await call("thread_switch", { threadId: "ui" }), "Contrast is at least 4.5");
  await call("thread_switch", { threadId: "api" });
  repo.tm("save", "-t", "main", "--remove", OLD_RULE);

  await talk.hook("pre-compact");
  talk.compaction();
  const restored = (await talk.start("compact")).context + await prompt();
  includesOnce(restored, ...OTHER_ITEMS);
  excludes(restored, OLD_RULE, "Contrast is at least 4.5");
  const told = await call("thread_create", { title: "Dark mode", parentId: "ui" }) + await prompt();
  includesOnce(told, "Contrast is at least 4.5");
});

scenario("a create that fails on a damaged config.json changes nothing", (repo) => {
  repo.seed().write(".threadmind/config.json", "{oops");
  const before = repo.files(".threadmind");
  includes(repo.fails(1, "create", "Foo"), "config.json");
  includes(repo.fails(1, "create", "Foo"), "config.json");
  assert.deepEqual(repo.files(".threadmind"), before);
  assert.equal(repo.read(".threadmind/config.json"), "{oops");
});

mountScenario("with a read-only .git, the context is given once and not with every prompt", (repo) => {
  const told = withMounts(
    repo.seed(),
    `set -e; mount --bind .git .git; mount -o remount,bind,ro "$PWD/.git"
    echo '{"session_id":"session-1","source":"startup"}' | "$TM" hook session-start
    for turn in 1 2 3; do echo '{"session_id":"session-1","prompt":"Go on"}' | "$TM" hook user-prompt; done
    echo "All ran"`,
  );
  includesOnce(told, OLD_RULE, ...OTHER_ITEMS, "All ran");
});
