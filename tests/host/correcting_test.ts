import assert from "node:assert/strict";
import { holdingIn, idOf } from "../support/correcting.ts";
import { TOOL } from "../support/model.ts";
import { CODEX, connected, GEMINI } from "../support/other_agents.ts";
import { RULE, SHOP, withSibling } from "../support/recalling.ts";
import { excludes, includes } from "../support/sandbox.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const WRONG = "Sessions live in Redis, because the load balancer is not sticky and never will be";
const SAVE = { items: [{ kind: "decision", text: WRONG }] };

const AGENTS = {
  async claude(repo) {
    const ui = await startTerminal(repo, { columns: 80 });
    ui.turn = async (prompt, ...replies) => {
      const text = `Reply ${ui.model.main.length}`;
      await ui.say(prompt, ...replies, { text });
      await ui.wait(text);
      await ui.idle();
    };
    return { ui, save: { tool: `${TOOL}memory_save`, input: SAVE } };
  },
  ...Object.fromEntries([CODEX, GEMINI].map((agent) => [agent.name, async (repo) => ({
    ui: await connected(agent, repo).open({ columns: 80 }),
    save: agent.ours("memory_save", SAVE),
  })])),
};

for (const [name, open] of Object.entries(AGENTS)) {
  uiScenario(`${name}: at 80 columns a wrong save is seen, and taken back with no model request`, async (repo) => {
    const { ui, save } = await open(withSibling(repo));
    await ui.turn("explain how webhooks are signed", save);
    const screen = (await ui.wait("tm:undo")).replace(/\s+/g, " ");
    assert.match(screen, /Saved for the team: "Sessions live in.*" · tm:undo/);
    assert.match(screen, new RegExp(`Recalled ${idOf(repo, SHOP.webhooks)} "Webhooks.*" · tm:why`));
    const requests = ui.model.main.length;
    await ui.say("tm:undo");
    await ui.wait("Undid the last save");
    assert.deepEqual(holdingIn(repo), [RULE]);
    await ui.idle();
    await ui.say("tm:why");
    includes(await ui.wait("For your prompt"), RULE);
    assert.equal(ui.model.main.length, requests);
    await ui.idle();
    await ui.turn("go on");
    includes(JSON.stringify(ui.model.main.at(-1)), "withdrawn", "~~Sessions live in Redis");
    excludes(JSON.stringify(ui.model.main.at(-1)), "Undid the last save", "Saved for");
  });
}

uiScenario("the pane opens an item whole, and retracts it", async (repo) => {
  withSibling(repo).tm("save", "-s", "decisions", WRONG);
  const ui = await startTerminal(repo, { columns: 80 });
  await ui.say("/tm");
  await ui.click("decision: Sessions live");
  const screen = await ui.wait("Retract");
  includes(screen.replace(/[\s│]+/g, " "), WRONG, "· dev-one", "Loaded with the thread");
  await ui.click("Retract");
  await ui.wait("tm:undo puts it back");
  assert.deepEqual(holdingIn(repo), [RULE]);
  await ui.say("/thread-mind:undo");
  await ui.wait("Put back");
  assert.equal(ui.model.main.length, 0);
});
