import assert from "node:assert/strict";
import { textOf, TOOL } from "../support/model.ts";
import { BIN, excludes, includes, sleep } from "../support/sandbox.ts";
import { justSaved } from "../support/saving.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const BUTTON = "context at 62% usage, click to compact";
const SAVE = { tool: `${TOOL}summary_update`, input: { section: "next-steps", content: "Write the pager" } };
const quiet = (repo) => repo.with({ THREADMIND_REMINDERS: "off" });

async function reach(ui, tokens, text = `Reached ${tokens} (${ui.model.main.length})`) {
  await ui.say("Carry on", { text, tokens });
  await ui.wait(text);
  await sleep(500);
}

uiScenario("with the executable missing, a click, the keyboard and a double click each compact once", async (repo) => {
  const ui = await startTerminal(repo.with({ PATH: "/usr/bin:/bin" }));
  await reach(ui, 100_000);
  excludes(ui.screen(), "click to compact");
  const presses = [() => ui.click(BUTTON), () => ui.keys("C-x", "Tab", "Enter"), () => ui.click(BUTTON, 2)];
  for (const [done, press] of presses.entries()) {
    await reach(ui, 250_000);
    excludes(await ui.wait(BUTTON), "then /clear");
    await press();
    await ui.until(() => ui.model.summarisers.length > done);
    await ui.gone("context at");
    await sleep(700);
    assert.equal(ui.model.summarisers.length, done + 1);
    await reach(ui, 30_000);
  }
});

uiScenario("with unsaved work the click saves first, and save-then-clear clears only after a save", async (repo) => {
  const ui = await startTerminal(quiet(justSaved(repo.seed())), { columns: 80 });
  await reach(ui, 20_000);
  await reach(ui, 250_000);
  await ui.wait("🧵 api · main · saved just now · ⚠ ~230k unsaved · ctx 62%");
  ui.model.queue.push(SAVE);
  await ui.click(BUTTON);
  await ui.wait("Compacted");
  includes(textOf(ui.model.summarisers[0]), "about to be compacted");
  includes(repo.read(".threadmind/threads/app/api.md"), "- Write the pager");

  await reach(ui, 250_000, "Before the clear");
  await ui.click("save, then /clear");
  await ui.wait("Not cleared: nothing was saved.");
  ui.model.queue.push({ ...SAVE, input: { section: "state", content: "Ready to clear" } });
  await ui.click("save, then /clear");
  await ui.gone("Not cleared");
  await ui.gone("context at");
  await reach(ui, 20_000);
  includes(textOf(ui.model.main.at(-1)), "- Ready to clear");
  excludes(textOf(ui.model.main.at(-1)), "Before the clear");
});

uiScenario(
  "the pane switches thread, tm:tree leaves the input empty, and the user's status line stays",
  async (repo) => {
    const statusLine = { type: "command", command: "echo my own line" };
    const ui = await startTerminal(repo.seed(), { columns: 160, settings: { statusLine } });
    await ui.wait(/my own line\n +🧵 api · main/);
    await ui.say("/tm");
    await ui.wait("api ← active");
    await ui.click(/(?<=── )ui/);
    await ui.wait("🧵 ui · main");
    await ui.say("tm:tree");
    await ui.wait("ui ← active");
    await ui.gone(/❯\stm:tree/);
    assert.equal(ui.model.main.length, 0);
    await reach(ui, 20_000);
    includes(textOf(ui.model.main[0]), "## Thread: UI (active)", "Buttons are blue");
    excludes(textOf(ui.model.main[0]), "tm:tree\n", "← active");
  },
);

uiScenario(
  "the status line shows once when it is configured too, and after a slow start of the server",
  async (repo) => {
    repo.seed().write("../bin/threadmind", `#!/bin/sh\n[ "$1" = mcp ] && sleep 3\nexec '${BIN}' "$@"\n`, {
      mode: 0o755,
    });
    const slow = repo.with({ PATH: `${repo.file("../bin")}:/usr/bin:/bin` });
    const statusLine = { type: "command", command: "threadmind status-line" };
    const ui = await startTerminal(quiet(slow), { settings: { statusLine } });
    await reach(ui, 20_000);
    await reach(ui, 250_000);
    includes(JSON.stringify(ui.model.main[0].tools), `${TOOL}memory_save`);
    await ui.wait("save, then /clear");
    assert.equal((await ui.wait("ctx 62%")).split("🧵").length, 2);
    await ui.say("/tm");
    await ui.click(/(?<=── )ui/);
    assert.equal((await ui.wait("🧵 ui · main")).split("🧵").length, 2);
  },
);
