// What is particular to one agent or another. The scenes that all must play are in `../support/scenes.ts`.
import assert from "node:assert/strict";
import { AGENTS, CLAUDE, start } from "../support/every_agent.ts";
import { CODEX, connected, COPILOT, GEMINI, OPENCODE, PI } from "../support/other_agents.ts";
import { excludes, includes, includesOnce, scenario, sleep } from "../support/sandbox.ts";
import { uiScenario } from "../support/terminal_ui.ts";

const OPTIONS = { ignore: Deno.build.os === "windows" };
const ATTENDED = { THREADMIND_ATTENDED: "1" };
const MEMORY = "Never log emails";

scenario("Codex gets the memory again when it compacts in the middle of a turn", async (repo) => {
  const codex = connected(CODEX, repo.seed());
  const { last } = await codex.run("the staging host is wombat-7", [{ ...CODEX.write("a.ts"), tokens: 120_000 }], {
    env: ATTENDED,
    args: ["-c", "model_auto_compact_token_limit=100000"],
  });
  assert.equal(codex.model.summaries, 1);
  includesOnce(last, MEMORY, "Save first");
}, OPTIONS);

uiScenario("Gemini CLI has the memory, once, in the first request after it compresses by itself", async (repo) => {
  const ui = await connected(GEMINI, repo.seed().with({ THREADMIND_REMINDERS: "off" })).open();
  await ui.turn("the staging host is wombat-7", GEMINI.write("a.ts"), GEMINI.shell("seq 1000 1900"));
  await ui.turn("go on", { tokens: 600_000 });
  const { first, last } = await ui.turn("what now", GEMINI.shell("true"), GEMINI.shell("true"));
  assert.ok(ui.model.summaries > 0);
  includesOnce(first, "state_snapshot>Summary", MEMORY, "Save first");
  includes(first, "wombat-7");
  includesOnce(last, MEMORY);
});

uiScenario("two agents at once in one checkout keep their own threads", async (repo) => {
  const [codex, gemini] = [await connected(CODEX, repo.seed()).open(), await connected(GEMINI, repo).open()];
  await gemini.turn("look at the endpoints");
  await codex.turn("move to the buttons", CODEX.ours("thread_switch", { threadId: "ui" }));
  const save = (agent, content) => agent.ours("summary_update", { section: "decisions", content });
  includes((await gemini.turn("save that", save(GEMINI, "Paths are plural"))).last, "Saved to api");
  includes((await codex.turn("save that", save(CODEX, "Corners are round"))).last, "Saved to ui");
});

scenario("unsaved work passes through every agent in turn, and back to the first", async (repo) => {
  const attended = repo.seed().with(ATTENDED);
  for (const [i, agent] of [...AGENTS, CLAUDE].entries()) {
    const prompt = `continue, and keep limit ${i} at ${i}5 seconds`;
    const { first } = await start(agent, attended).run(prompt, [agent.write(repo.file(`part${i}.ts`))]);
    const earlier = AGENTS.slice(0, i).flatMap((_, j) => [`limit ${j} at ${j}5 seconds`, `part${j}.ts`]);
    includes(first, ...earlier, ...i ? [AGENTS[i - 1].title] : []);
  }
}, OPTIONS);

uiScenario(
  "Copilot CLI has the memory once, and keeps its thread, when the first prompt overtakes a slow start",
  async (repo) => {
    const copilot = connected(COPILOT, repo.seed());
    const file = `${repo.sandbox.home}/.copilot/hooks/threadmind.json`;
    const settings = JSON.parse(repo.read(file));
    const [hook] = settings.hooks.SessionStart;
    hook.bash = `sleep 2; ${hook.bash}`;
    repo.write(file, JSON.stringify(settings));

    const ui = await copilot.open();
    includesOnce((await ui.turn("the staging host is wombat-7", COPILOT.write(repo.file("a.ts")))).first, MEMORY);
    repo.tm("switch", "ui");
    await ui.say("/fork");
    await ui.wait("Forked");
    await ui.idle();
    const forked = (await ui.turn("in the fork")).first;
    includesOnce(forked.slice(forked.indexOf("Created file")), MEMORY, "API (active)");
    await ui.say(COPILOT.clear);
    await sleep(1_000);
    await ui.idle();
    includesOnce((await ui.turn("continue")).first, MEMORY, "API (active)", "a.ts");
  },
);

for (const agent of [COPILOT, PI, OPENCODE]) {
  scenario(`${agent.name}: the memory comes again when it compacts in the middle of a turn`, async (repo) => {
    const { run, model } = connected(agent, repo.seed().with({ ...ATTENDED, THREADMIND_REMINDERS: "off" }));
    // Copilot CLI compacts in the background, and writes that down a moment later.
    const steps = [agent.write(repo.file("a.ts")), { ...agent.shell("true"), tokens: 196_000 }];
    const waits = agent === COPILOT ? [agent.shell("sleep 1"), agent.shell("sleep 1")] : [];
    const { last } = await run("the staging host is wombat-7", [...steps, ...waits]);
    assert.equal(model.summaries, 1);
    includesOnce(last, "Summary.", MEMORY, "Save first", "The user's words so far");
    assert.equal(JSON.stringify(model.summariser).includes("ThreadMind's brief"), agent === OPENCODE);
    includesOnce((await run("and then?", [], { args: ["--continue"] })).first, "and then?");
    includes(JSON.stringify(model.main.at(-1)), MEMORY, "wombat-7");
  }, OPTIONS);
}

const REWINDS = [
  [PI, async (ui) => {
    await ui.say("/tree");
    await ui.idle();
    // Above the reply is what the prompt recalled.
    await ui.keys("Up", "Up", "Enter");
    await ui.wait("No summary");
    await ui.keys("Enter");
  }],
  [OPENCODE, (ui) => ui.say("/undo")],
];

for (const [agent, rewind] of REWINDS) {
  uiScenario(
    `${agent.name}: a prompt that was taken back is not passed on, and what it brought comes again`,
    async (repo) => {
      repo.seed().tm("save", "-t", "ui", "-s", "decisions", "Thumbnails are resized with libvips");
      const ui = await connected(agent, repo).open();
      await ui.turn("the staging host is wombat-7", agent.write(repo.file("a.ts")));
      includes((await ui.turn("drop libvips thumbnails, says the aardvark")).first, "are resized with libvips");
      await rewind(ui);
      await ui.idle();
      // The prompt is back in the editor.
      await ui.keys("C-e", "C-u");
      const { first } = await ui.turn("keep libvips thumbnails");
      excludes(first, "aardvark");
      includesOnce(first, MEMORY, "are resized with libvips");
      await ui.say(agent.clear);
      await ui.idle();
      const cleared = (await ui.turn("continue")).first;
      includes(cleared, "wombat-7", "keep libvips");
      excludes(cleared, "aardvark");
    },
  );
}

uiScenario(
  "OpenCode: an instant command interrupts neither work nor a compaction, and needs no project",
  async (repo) => {
    const ui = await connected(OPENCODE, repo).open();
    await ui.say("go", OPENCODE.shell("until [ -e done ]; do sleep 0.1; done"), { text: "All finished" });
    await ui.until(() => ui.model.main.length);
    await ui.say("tm:everywhere Answer briefly");
    await ui.wait("Remembered");
    repo.write("done", "");
    await ui.wait("All finished");
    await ui.idle();
    await ui.say("tm:why");
    await ui.wait("interrupted");
    await ui.say(OPENCODE.compact);
    await ui.until(() => ui.model.summaries);
    await ui.idle();
    includesOnce((await ui.turn("what now")).first, "Answer briefly");
  },
);
