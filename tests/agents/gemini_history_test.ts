// The ways in which Gemini CLI changes its history without telling a hook.
import assert from "node:assert/strict";
import { connected, GEMINI } from "../support/other_agents.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { uiScenario } from "../support/terminal_ui.ts";

const MEMORY = "Never log emails";

async function command(ui, text, ...keys) {
  await ui.say(text);
  await ui.idle();
  for (const key of keys) await (ui.keys(key), ui.idle());
}

uiScenario("Gemini CLI has the memory after a rewind and a resume, and only what was typed and kept", async (repo) => {
  const gemini = connected(GEMINI, repo.seed());
  repo.write("../home/.gemini/commands/ship.toml", 'prompt = "Always write a plan first. Task: {{args}}"\n');
  const ui = await gemini.open();
  const { first } = await ui.turn("/ship the wombat endpoints");
  includes(first, MEMORY, "Task: the wombat");
  excludes(first, "standing rule");
  await ui.turn("always deploy to mars");
  await command(ui, "/rewind", "Up", "Enter", "Enter", "C-u");
  includesOnce((await ui.turn("add the otter route")).first, MEMORY);

  await command(ui, "/clear");
  const cleared = (await ui.turn("continue")).first;
  includes(cleared, "» /ship the wombat endpoints", "» add the otter route");
  excludes(cleared, "mars", "write a plan");

  await command(ui, "/resume", "Down", "Enter");
  includes((await ui.turn("and now")).first, MEMORY, "Task: the wombat");
});

uiScenario("two Gemini CLI terminals keep their own work, and hand it on at /quit", async (repo) => {
  const gemini = connected(GEMINI, repo.seed());
  const [a, b] = [await gemini.open(), await gemini.open()];
  await a.turn("page the wombat endpoints", GEMINI.write("a.ts"));
  await command(b, "/clear");
  excludes((await b.turn("hi")).first, "wombat");
  await a.say("/quit");
  await b.until(() =>
    /"hasEnded":true[^\n]*a\.ts/.test(repo.files(".git/threadmind/conversations").map((file) => repo.read(file)).join())
  );
  includes((await b.turn("continue")).first, "Files edited: a.ts", "» page the wombat endpoints");
});

scenario("a headless prompt of Gemini CLI's is still there when it is resumed", async (repo) => {
  const gemini = connected(GEMINI, repo.seed());
  includesOnce((await gemini.run("the staging host is wombat-7")).first, MEMORY);
  includes((await gemini.run("which host?", [], { args: ["--resume", "latest"] })).first, "wombat-7", MEMORY);
}, { ignore: Deno.build.os === "windows" });

uiScenario("what came with a tool's result in Gemini CLI comes again with the next prompt, once", async (repo) => {
  const ui = await connected(GEMINI, repo.seed()).open();
  await ui.turn("look around");
  const save = GEMINI.shell(`${repo.bin} save -t main -s constraints 'Deploy on Mondays'`);
  includes((await ui.turn("note it", save)).last, "this holds too");
  const inPrompts = ({ contents }) => JSON.stringify(contents.flatMap(({ parts }) => parts.filter(({ text }) => text)));
  await ui.turn("go on");
  const { requests } = await ui.turn("and on");
  includesOnce(inPrompts(requests[0]), "Deploy on Mondays");
  assert.equal(repo.exists(".git/threadmind/failures.log"), false);
});

uiScenario("Gemini CLI has the memory once when the first prompt overtakes a slow start", async (repo) => {
  const gemini = connected(GEMINI, repo.seed());
  const file = "../home/.gemini/settings.json";
  const settings = JSON.parse(repo.read(file));
  const [hook] = settings.hooks.SessionStart[0].hooks;
  hook.command = `until [ -e go ]; do sleep 0.1; done; (${hook.command}); touch started`;
  repo.write(file, JSON.stringify(settings));

  const ui = await gemini.open();
  includesOnce((await ui.turn("the staging host is wombat-7")).first, MEMORY);
  repo.write("go", "");
  await ui.until(() => repo.exists("started"));
  await ui.idle();
  includesOnce((await ui.turn("go on")).first, MEMORY);
});
