import assert from "node:assert/strict";
import { holdingIn } from "../support/correcting.ts";
import { RULE, withSibling } from "../support/recalling.ts";
import { includes } from "../support/sandbox.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const WRONG = "Sessions live in Redis, because the load balancer is not sticky and never will be";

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
