// Plain `codex`, whose terminals share one server.
import assert from "node:assert/strict";
import { attended, startClaude } from "../support/claude.ts";
import { CODEX, connected } from "../support/other_agents.ts";
import { excludes, includes, includesOnce, scenario, sleep } from "../support/sandbox.ts";
import { uiScenario } from "../support/terminal_ui.ts";

const MEMORY = "Never log emails";

async function command(ui, text, ...keys) {
  await ui.say(text);
  await ui.idle();
  await ui.keys(...keys);
}

/** Takes back the last prompt. */
async function rewind(ui) {
  await ui.keys("Escape", "Escape");
  await ui.wait("rewind");
  await ui.keys("Enter");
  await ui.wait("reverted");
  await ui.idle();
  await ui.keys("C-u");
}

uiScenario("two Codex terminals keep their own work and thread through a clear and a fork", async (repo) => {
  const codex = connected(CODEX, repo.seed());
  const a = await codex.open();
  await a.turn("page the wombat endpoints", CODEX.write("a.ts"));
  assert.ok(repo.exists("../home/.codex/app-server-daemon/daemon.pid"));
  const b = await codex.open();
  const { first } = await b.turn("round the zebra buttons", CODEX.ours("thread_switch", { threadId: "ui" }));
  includesOnce(first, MEMORY);
  excludes(first, "wombat", "Hand-off");

  await command(a, "/clear");
  const cleared = (await a.turn("continue")).first;
  includes(cleared, "API (active)", "Files edited: a.ts", "» page the wombat endpoints");
  excludes(cleared, "zebra", "UI (active)");

  await command(a, "/fork", "Enter");
  await a.idle();
  excludes((await a.turn("and now?")).first, "UI (active)");
  includes(
    (await b.turn("save", CODEX.ours("summary_update", { section: "decisions", content: "Round" }))).last,
    "Saved to ui",
  );
});

uiScenario("what is taken back in Codex stays so, and work goes on elsewhere straight after /quit", async (repo) => {
  repo.seed().tm("save", "-t", "ui", "-s", "decisions", "Thumbnails are resized with libvips");
  repo.git("worktree", "add", "-q", "../other", "-b", "other");
  const ui = await connected(CODEX, repo).open();
  const elsewhere = { tool: "exec_command", input: { cmd: "ls", workdir: repo.file("../other") } };
  excludes(
    (await ui.turn("page the wombat endpoints", CODEX.write("a.ts"), elsewhere)).last,
    "ThreadMind: now",
    "ThreadMind: still",
  );

  const ask = "why are thumbnails resized with libvips?";
  includes((await ui.turn(`${ask} never use tabs`)).first, "ThreadMind recalls");
  await rewind(ui);
  includesOnce((await ui.turn(ask)).first, "ThreadMind recalls");
  await ui.turn("always deploy to mars");
  await rewind(ui);
  await command(ui, "/clear");
  const cleared = (await ui.turn("continue")).first;
  includes(cleared, "» page the wombat endpoints", `» ${ask}`);
  excludes(cleared, "tabs", "mars");

  await ui.turn("add the otter route", CODEX.write("b.ts"));
  await ui.say("/quit");
  await sleep(1_000);
  const { first } = await startClaude(attended(repo)).say("continue");
  includes(first, "from Codex", "b.ts", "» add the otter route", "» page the wombat endpoints");
});

uiScenario("a Codex conversation that is resumed in another terminal keeps its thread", async (repo) => {
  const codex = connected(CODEX, repo.seed());
  const first = await codex.open();
  await first.turn("round the zebra buttons", CODEX.ours("thread_switch", { threadId: "ui" }));
  await first.say("/quit");
  await sleep(1_000);
  repo.tm("switch", "api");
  const again = await codex.open({ args: ["resume", "--last"] });
  const { last } = await again.turn("save", CODEX.ours("summary_update", { section: "decisions", content: "Round" }));
  includes(last, "Saved to ui");
  excludes(last, "Hand-off");
});

scenario("`codex exec fork` keeps its original's thread", async (repo) => {
  const codex = connected(CODEX, repo.seed());
  const { err } = await codex.run("round the buttons", [CODEX.ours("thread_switch", { threadId: "ui" })]);
  repo.tm("switch", "api");
  const { last } = await codex.run(["fork", /session id: (\S+)/.exec(err)[1], "save"], [
    CODEX.ours("summary_update", { section: "decisions", content: "Round" }),
  ]);
  includes(last, "Saved to ui");
}, { ignore: Deno.build.os === "windows" });
