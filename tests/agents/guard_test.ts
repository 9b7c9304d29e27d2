import assert from "node:assert/strict";
import { attended, startClaude } from "../support/claude.ts";
import { textOf, TOOL } from "../support/model.ts";
import { excludes, Folder, includes, ROOT, scenario, sleep } from "../support/sandbox.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const at = (tokens, text = "ok") => ({ text, tokens });
const save = (content, prefix = TOOL) => ({
  tool: `${prefix}summary_update`,
  input: { section: "decisions", content },
});
const bash = (command) => ({ tool: "Bash", input: { command } });
const reminders = (text) => text.match(/~\d+k tokens unsaved/g) ?? [];

async function remindsOncePer50k(claude, prefix) {
  await claude.say("One", at(20_000));
  assert.equal((await claude.say("Two", at(65_000))).requests.length, 1);
  assert.deepEqual(reminders((await claude.say("Three", at(72_000))).last), ["~52k tokens unsaved"]);
  assert.equal((await claude.say("Four")).requests.length, 1);
  await claude.say("Save", save("Kept", prefix));
  assert.equal((await claude.say("Five", at(117_000))).requests.length, 1);
  assert.equal((await claude.say("Six", at(124_000))).requests.length, 2);
}

scenario("one reminder at 52k unsaved, none at 45k or without growth, and a fresh count after a save", async (repo) => {
  await remindsOncePer50k(startClaude(attended(repo.seed())), TOOL);
});

scenario("the documented configuration without the plugin does the same", async (repo) => {
  const blocks = [...new Folder({}, ROOT).read("docs/without-the-plugin.md").matchAll(/```json\n([^`]+)```/g)];
  repo.seed().write(".mcp.json", blocks[0][1]);
  repo.write(".claude/settings.json", blocks[1][1]);
  const claude = startClaude(attended(repo), { plugin: null });
  await remindsOncePer50k(claude, "mcp__thread-mind__");
  await claude.say("/clear");
  includes((await claude.say("Hello")).first, "- Kept");
});

scenario("`warn` reaches only the user; `off` and a closed thread get nothing", async (repo) => {
  const run = async (folder, options) => {
    const claude = startClaude(attended(folder), options);
    await claude.say("One", at(20_000));
    const { requests, events } = await claude.say("Two", at(80_000));
    assert.deepEqual([requests.length, reminders((await claude.say("Three")).last)], [1, []]);
    return JSON.stringify(events).includes("~60k tokens unsaved");
  };
  const pluginConfigs = { "thread-mind@inline": { options: { reminders: "warn" } } };
  assert.ok(await run(repo.seed(), { args: ["--settings", JSON.stringify({ pluginConfigs })] }));
  assert.ok(!await run(repo.with({ THREADMIND_REMINDERS: "off" })));
  repo.tm("done");
  assert.ok(!await run(repo));
});

uiScenario(
  "in the terminal, reminders come in their own turn, the last before the automatic compaction",
  async (repo) => {
    const ui = await startTerminal(repo.seed());
    const turn = async (tokens, requests) => {
      const before = ui.model.main.length;
      await ui.say(`Up to ${tokens}`, at(tokens, `Reached ${tokens}`));
      await ui.wait(`Reached ${tokens}`);
      await ui.until(() => ui.model.main.length >= before + requests && !ui.screen().includes("esc to interrupt"));
      await sleep(700);
      assert.equal(ui.model.main.length, before + requests);
      return textOf(ui.model.main.at(-1));
    };
    await turn(20_000, 1);
    await turn(65_000, 1);
    assert.deepEqual(reminders(await turn(72_000, 2)), ["~52k tokens unsaved"]);
    await turn(270_000, 2);
    includes(await turn(285_000, 2), "the context is 71% full");
    assert.equal(ui.model.summarisers.length, 0);

    await ui.say("Further", { ...bash("true"), tokens: 370_000 }, { text: "After compaction" });
    await ui.wait("After compaction");
    assert.equal(ui.model.summarisers.length, 1);
    includes(textOf(ui.model.main.at(-1)), "unsaved in thread api. Save first");
  },
);

scenario("a subagent's compaction changes nothing for its parent", async (repo) => {
  const claude = startClaude(attended(repo.seed()).with({ CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" }));
  await claude.say("One", at(20_000));
  await claude.say("Two", at(50_000));
  const steps = [{ ...bash("true"), tokens: 30_000 }, { ...bash("true"), tokens: 180_000 }];
  claude.model.intercept = (request) =>
    textOf(request.messages[0]).includes("SUBTASK") && !textOf(request).includes("Delegate") && steps.shift();
  const agent = { description: "look", prompt: "SUBTASK", subagent_type: "general-purpose", run_in_background: false };
  await claude.say("Delegate", { tool: "Agent", input: agent }, at(20_000, "Sub done"), at(51_000));
  assert.equal(claude.model.summarisers.length, 1);
  const { last } = await claude.say("Three", at(72_000));
  assert.deepEqual(reminders(last), ["~52k tokens unsaved"]);
  excludes(last, "Save first");
});

scenario(
  "the thread follows the agent's switch, another terminal's, and a worktree, where the save lands",
  async (repo) => {
    repo.seed().git("switch", "-qc", "feature");
    repo.tm("create", "Feature");
    repo.commit();
    repo.git("switch", "-q", "main");
    const claude = startClaude(repo);
    includes(
      (await claude.say("Switch", bash("git -C . switch feature && false"))).last,
      "## Thread: Feature (active)",
    );
    repo.git("switch", "-q", "main");
    includes((await claude.say("Hello")).first, "now thread api on branch main");

    const create = { tool: `${TOOL}thread_create`, input: { title: "Side" } };
    const { last } = await claude.say(
      "Enter",
      { tool: "EnterWorktree", input: { name: "wt" } },
      create,
      save("In the tree"),
    );
    includes(last, "on branch worktree-wt", "linked to branch worktree-wt");
    includes(repo.read(".claude/worktrees/wt/.threadmind/threads/app/side.md"), "- In the tree");
    assert.equal(repo.git("status", "--porcelain", ".threadmind"), "");
  },
);

scenario("tree and stats make no model request and leave nothing behind, and the exit is measured", async (repo) => {
  const claude = startClaude(attended(repo.seed()));
  const commands = {
    "tm:tree": "← active",
    "/thread-mind:tree": "← active",
    "tm:stats": "3 threads",
    "/thread-mind:stats": "3 threads",
  };
  for (const [command, answer] of Object.entries(commands)) {
    includes(JSON.stringify((await claude.say(command)).events), answer);
  }
  assert.equal(claude.model.requests.length, 0);
  const { first, requests } = await claude.say("/thread-mind:summary Prefer tabs", at(33_000));
  includes(first, "summary_update", "Prefer tabs");
  excludes(first, "← active", "3 threads");
  excludes(JSON.stringify(requests[0]), "threadmind_hook", "Show the tree of threads");
  await claude.end();
  includes(repo.tm("stats"), "maximum 33k (1 conversation)");
});
