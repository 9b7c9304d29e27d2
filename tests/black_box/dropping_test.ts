// A save loses nothing by accident, and the user hears of what the agent takes away.
import assert from "node:assert/strict";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { asList, converse, numbered, storeOf, summaryIn } from "../support/saving.ts";
import { cloneOf } from "../support/team.ts";

const decisions = (items) => `## Decisions\n${asList(items)}`;

/** Gives the command in the user's line, as it stands, to the agent or to a shell. */
async function undo(repo, prompt, notice) {
  const command = notice.split("To undo: ")[1];
  if (command.startsWith("tm:")) return await prompt(command);
  const { code, out, err } = repo.exec("sh", "-c", command);
  assert.equal(code, 0, `${notice}\n${out}${err}`);
}

const REWRITES = {
  "a rewrite": (call) => call("summary_update", { content: decisions(["X"]) }),
  "replaceSection": (call) => call("summary_update", { section: "decisions", replaceSection: true, content: "X" }),
  "a parentSummary": async (call) => {
    await call("thread_create", { title: "Child" });
    return call("thread_merge", { parentSummary: decisions(["X"]) });
  },
};

for (const [name, rewrite] of Object.entries(REWRITES)) {
  for (const count of [6, 300]) {
    scenario(`${name} that leaves out ${count} decisions keeps them`, async (repo) => {
      repo.seed().tm("save", decisions(numbered(count)));
      const { call, prompt } = await converse(repo);
      includes(await rewrite(call), "Kept", "`remove`");
      includesOnce(summaryIn(repo, "api"), ...numbered(count), "- X");
      excludes((await prompt()).notice ?? "", "dropped");
    });
  }

  scenario(`${name} may drop five decisions, names them, and can be undone`, async (repo) => {
    repo.seed().tm("save", decisions(numbered(5)));
    const { call, prompt } = await converse(repo);
    includes(await rewrite(call), "Dropped", ...numbered(5));
    assert.equal(summaryIn(repo, "api"), decisions(["X"]));
    const { notice } = await prompt();
    includes(notice, ...numbered(5));
    await undo(repo, prompt, notice);
    includesOnce(summaryIn(repo, "api"), ...numbered(5));
  });

  scenario(`${name} keeps a decision that the conversation was never given`, async (repo) => {
    const { call } = await converse(repo.seed());
    const late = async (tool, input) => {
      if (tool !== "thread_create") repo.tm("save", "-t", "api", "-s", "decisions", "Arrived meanwhile");
      return await call(tool, input);
    };
    await rewrite(late);
    includes(summaryIn(repo, "api"), "Arrived meanwhile");
    excludes(summaryIn(repo, "api"), "GraphQL");
  });
}

scenario("the command line rewrites without a limit, and names what it drops in any section", (repo) => {
  repo.seed().tm("save", `${decisions(numbered(20))}\n## Next steps\n- Publish the schema`);
  includes(repo.tm("save", decisions(["X"])), ...numbered(20), "Publish the schema");
  assert.equal(summaryIn(repo, "api"), decisions(["X"]));
});

scenario("a parentSummary keeps the child's lasting items that it has no section for", async (repo) => {
  repo.seed().tm("save", "-s", "dead-ends", "Long polling");
  const { call } = await converse(repo);
  await call("thread_merge", { parentSummary: "## State\n- The API is done" });
  includes(summaryIn(repo, "main"), "REST, not GraphQL", "Long polling", "Use SQLite", "The API is done");
});

const HOOKS = {
  "prompt": (talk) => talk.hook("user-prompt", { prompt: "Go on" }),
  "tool": (talk) => talk.hook("branch-check", { tool_input: { command: "ls" } }),
  "stop": (talk) => talk.hook("stop", { stop_hook_active: false, last_assistant_message: "ok" }),
};

for (const [name, hook] of Object.entries(HOOKS)) {
  scenario(`the next ${name} hook tells the user of a removed decision, once, in one line`, async (repo) => {
    const { talk, save } = await converse(repo.seed());
    await save({ remove: "GraphQL" });
    assert.match((await hook(talk)).notice, /^ThreadMind: the agent dropped "REST, not GraphQL"\. To undo: .+$/);
    assert.equal((await hook(talk)).notice, undefined);
  });
}

scenario("the user is not told of a dropped State, or of their own removal", async (repo) => {
  const { save, prompt } = await converse(repo.seed());
  includes(await save({ threadId: "main", remove: "Root state" }), "Dropped", "Root state");
  repo.tm("save", "--remove", "GraphQL");
  assert.equal((await prompt()).notice, undefined);
});

const PLACES = {
  "on the trunk": (repo) => repo,
  "on a branch": (repo) => {
    repo.git("switch", "-qc", "feature");
    return repo;
  },
  "in a fresh clone": (repo) => cloneOf(repo, "bo"),
};

for (const [place, goTo] of Object.entries(PLACES)) {
  scenario(`${place}, \`remove\` reaches an inherited decision, and the user's command undoes it`, async (origin) => {
    const repo = goTo(origin.seed());
    const { save, prompt } = await converse(repo);
    includes(await save({ threadId: "api", remove: "SQLite" }), "Saved to main: 1 item removed.");
    excludes(repo.tm("context", "ui"), "Use SQLite");
    await undo(repo, prompt, (await prompt()).notice);
    includes(repo.tm("context", "ui"), "Use SQLite");
  });
}

for (const content of ["Use Postgres", `Don't use "files": \`pg\` costs $0, ${"and scales well, ".repeat(9)}too`]) {
  scenario(`the user's command undoes a supersession by ${content.slice(0, 17)}`, async (repo) => {
    const { save, prompt } = await converse(repo.seed());
    await save({ section: "decisions", content, supersedes: "SQLite" });
    const { notice } = await prompt();
    includes(notice, 'the agent superseded "Use SQLite"');
    await undo(repo, prompt, notice);
    includes(repo.tm("context", "api"), "Use SQLite", "REST, not GraphQL");
  });
}

scenario("a subagent may add, but not remove, supersede, replace or rewrite", async (repo) => {
  const { server, talk } = await converse(repo.seed());
  const subagent = { ...talk.who, agent_id: "agent-1" };
  await server.callAs(subagent, "summary_update", { section: "decisions", content: "Paginate by cursor" });
  includes(summaryIn(repo, "api"), "Paginate by cursor");

  const before = storeOf(repo);
  const calls = [
    ["summary_update", { remove: "GraphQL" }],
    ["summary_update", { section: "decisions", content: "X", supersedes: "GraphQL" }],
    ["summary_update", { section: "state", content: "X", replaceSection: true }],
    ["summary_update", { content: decisions(["X"]) }],
    ["thread_merge", { parentSummary: decisions(["X"]) }],
  ];
  for (const [i, [tool, input]] of calls.entries()) {
    await server.hook("tool-call", { ...subagent, tool_use_id: `toolu_${i}` });
    includes(await server.refused(tool, input, `toolu_${i}`), "A subagent may add");
  }
  assert.deepEqual(storeOf(repo), before);
});

scenario("an operation that fails part of the way has changed nothing", async (origin) => {
  const repo = cloneOf(origin.seed("--team"), "bo");
  repo.tm("create", "Pager", "--parent", "api");
  repo.tm("save", "-s", "decisions", "Paginate by cursor");
  const { server, prompt } = await converse(repo);
  const [before, history] = [storeOf(repo), repo.tm("history", "pager")];
  const adding = { section: "decisions", content: "X" };

  includes(await server.refused("summary_update", { ...adding, remove: ["cursor", "GraphQL"] }), "only the author");
  includes(await server.refused("summary_update", { ...adding, remove: ["cursor", "no such"] }), "No item");
  includes(await server.refused("summary_update", { ...adding, supersedes: "Buttons are blue" }), "No item");
  includes(await server.refused("summary_update", { section: "state", content: "X", supersedes: "cursor" }), "Only a");
  includes(await server.refused("thread_merge", { threadId: "api" }), "only the author");
  assert.deepEqual(storeOf(repo), before);
  assert.equal(repo.tm("history", "pager").split("\n").length, history.split("\n").length);
  assert.equal((await prompt()).notice, undefined);
  includes(await server.call("summary_update", { remove: "cursor" }), "1 item removed");
});
