import assert from "node:assert/strict";
import { pluginWith, startClaude } from "../support/claude.ts";
import { idOf } from "../support/correcting.ts";
import { saveRule } from "../support/guarding.ts";
import { textOf, TOOL } from "../support/model.ts";
import { allText } from "../support/other_models.ts";
import { CODEX, connected, GEMINI } from "../support/other_agents.ts";
import { excludes, includes, scenario, sleep } from "../support/sandbox.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const RULE = "Never touch the release marker, or write TODO";
const CHECK = { neverRun: ["touch released"], neverWrite: ["TODO"] };
const SAVE = { items: [{ kind: "rule", text: RULE, check: CHECK }] };
const OPTIONS = { ignore: Deno.build.os === "windows" };

const FAULTS = {
  "crashes": "#!/bin/sh\necho broken >&2; exit 134\n",
  "hangs": "#!/bin/sh\nwhile kill -0 $PPID; do sleep 1; done\n",
  "is missing": undefined,
};

const CLAUDE = {
  shell: (command) => ({ tool: "Bash", input: { command } }),
  ours: (tool, input) => ({ tool: TOOL + tool, input }),
};

/** For each agent: its calls, and a way to run a new conversation to its end. */
const AGENTS = {
  claude: (repo) => ({
    ...CLAUDE,
    write: (file, content) => ({ tool: "Write", input: { file_path: repo.file(file), content } }),
    run: (prompt, replies) => startClaude(repo).say(prompt, ...replies),
  }),
  codex: (repo) => ({ ...CODEX, ...connected(CODEX, repo) }),
  gemini: (repo) => ({ ...GEMINI, ...connected(GEMINI, repo) }),
};

for (const [name, open] of Object.entries(AGENTS)) {
  scenario(`${name}: a rule that the agent saved stops a later conversation's call, once`, async (repo) => {
    const agent = open(repo.seed());
    includes((await agent.run(`From now on: ${RULE}`, [agent.ours("memory_save", SAVE)])).last, "The check stops");
    const { last } = await agent.run("release it", [
      agent.shell("true && touch released"),
      agent.write("a.ts", "TODO"),
    ]);
    includes(last, "ThreadMind stopped this call", "It runs `touch released`", "It adds `TODO` to a.ts");
    assert.deepEqual([repo.exists("released"), repo.exists("a.ts")], [false, false]);
    await agent.run("release it all the same", [agent.shell("touch released"), agent.shell("touch released")]);
    assert.ok(repo.exists("released"));
    includes(repo.tm("stats"), "3 stopped, 1 overruled");
  }, OPTIONS);

  scenario(`${name}: unattended, a strict rule's call is refused however often it is made`, async (repo) => {
    saveRule(repo.seed(), RULE, "--never-run", "touch released", "--strict");
    const agent = open(repo);
    const { last } = await agent.run("release it", [agent.shell("touch released"), agent.shell("touch released")]);
    includes(last, "no one is here to allow it");
    assert.ok(!repo.exists("released"));
  }, OPTIONS);
}

for (const agent of [CODEX, GEMINI]) {
  uiScenario(`${agent.name}: the user is told of a repeat, and a strict rule waits for tm:allow`, async (repo) => {
    saveRule(repo.seed(), RULE, "--never-run", "touch released", "--strict");
    saveRule(repo, "Leave the draft", "--never-run", "touch draft");
    const ui = await connected(agent, repo).open();
    await ui.turn("draft it", agent.shell("touch draft"), agent.shell("touch draft"));
    await ui.wait("went ahead despite");
    const id = idOf(repo, RULE);
    includes(
      (await ui.turn("release it", agent.shell("touch released"), agent.shell("touch released"))).last,
      `tm:allow ${id}`,
    );
    assert.deepEqual([repo.exists("draft"), repo.exists("released")], [true, false]);
    await ui.say(`tm:allow ${id}`);
    await ui.wait("Allowed for this conversation");
    await ui.idle();
    await ui.turn("go on", agent.shell("touch released"));
    assert.ok(repo.exists("released"));
  });

  for (const [fault, script] of Object.entries(FAULTS)) {
    scenario(`${agent.name}: when the executable ${fault}, the call runs`, async (repo) => {
      saveRule(repo.seed(), RULE, "--never-run", "touch released", "--strict");
      const { run } = connected(agent, repo);
      const home = repo.at(repo.sandbox.home);
      if (script) repo.write("../broken", script, { mode: 0o755 });
      const file = agent === CODEX ? ".codex/hooks.json" : ".gemini/settings.json";
      const lines = home.read(file).split("\n");
      const redirected = (line) => line.replace(/'[^']*threadmind'/g, `'${repo.file("../broken")}'`);
      home.write(file, lines.map((line) => line.includes("hook before-tool") ? redirected(line) : line).join("\n"));
      includes(home.read(file), "/broken'");
      await run("release it", [agent.shell("touch released")]);
      assert.ok(repo.exists("released"));
    }, OPTIONS);
  }
}

scenario("claude: a subagent's call is stopped too", async (repo) => {
  saveRule(repo.seed(), RULE, "--never-run", "touch released");
  const claude = startClaude(repo);
  const requests = [];
  claude.model.intercept = (request) => {
    if (!textOf(request.messages[0]).includes("SUBTASK")) return undefined;
    return requests.push(textOf(request)) === 1 ? CLAUDE.shell("touch released") : { text: "done" };
  };
  const input = {
    description: "release",
    prompt: "SUBTASK",
    subagent_type: "general-purpose",
    run_in_background: false,
  };
  await claude.say("Delegate", { tool: "Agent", input });
  includes(requests[1], "ThreadMind stopped this call");
  assert.ok(!repo.exists("released"));
});

uiScenario("claude: a strict rule asks the user, whose answer decides", async (repo) => {
  saveRule(repo.seed(), RULE, "--never-run", "touch released", "--strict");
  const ui = await startTerminal(repo, { columns: 80 });
  await ui.say("release it", CLAUDE.shell("touch released"), { text: "Released now" });
  includes(await ui.wait("breaks a strict rule"), RULE);
  await sleep(1_000);
  assert.ok(!repo.exists("released"));
  await ui.keys("Enter");
  excludes(await ui.wait("Released now"), "stopped this call");
  assert.ok(repo.exists("released"));
  includes(repo.tm("stats"), "1 stopped, 1 overruled");
});

scenario("gemini: a subagent's call is stopped too", async (repo) => {
  saveRule(repo.seed(), RULE, "--never-run", "touch released");
  const { requests } = await connected(GEMINI, repo).run("Delegate", [
    { tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Release it" } },
    GEMINI.shell("touch released"),
    { tool: "complete_task", input: { result: { response: "No" } } },
  ]);
  includes(JSON.stringify(requests[2]), "ThreadMind stopped this call");
  assert.ok(!repo.exists("released"));
}, OPTIONS);

scenario("codex: a subagent's call is stopped too", async (repo) => {
  saveRule(repo.seed(), RULE, "--never-run", "touch released");
  const { model, run } = connected(CODEX, repo);
  const requests = [];
  model.intercept = ({ input }) => {
    if (!input.some(({ recipient }) => recipient === "/root/release")) return undefined;
    return requests.push(allText(input)) === 1 ? CODEX.shell("touch released") : { text: "done" };
  };
  await run("Delegate", [
    { tool: "spawn_agent", namespace: "collaboration", input: { task_name: "release", message: "Release it" } },
    { tool: "wait_agent", namespace: "collaboration", input: {} },
  ]);
  includes(requests[0], "these rules hold", RULE);
  includes(requests[1], "ThreadMind stopped this call");
  assert.ok(!repo.exists("released"));
}, OPTIONS);

for (const [fault, signal] of [["has died", "KILL"], ["hangs", "STOP"]]) {
  scenario(`claude: when the server ${fault}, the call runs`, async (repo) => {
    saveRule(repo.seed(), RULE, "--never-run", "touch released", "--strict");
    // The other hooks would wait for a server that hangs, and the launcher writes down which process that is.
    const plugin = pluginWith(repo, ({ hooks }) => ({ hooks: { PreToolUse: hooks.PreToolUse } }));
    const server = JSON.parse(repo.read(`${plugin}/.mcp.json`));
    const launcher = `[ -e ../server.pid ] && exit 1; echo $$ > ../server.pid; exec threadmind mcp`;
    Object.assign(server.mcpServers["thread-mind"], { command: "sh", args: ["-c", launcher] });
    repo.write(`${plugin}/.mcp.json`, JSON.stringify(server));
    const claude = startClaude(repo, { plugin });
    includes((await claude.say("release it", CLAUDE.shell("touch released"))).last, "ThreadMind stopped this call");

    const pid = Number(repo.read("../server.pid"));
    Deno.kill(pid, `SIG${signal}`);
    await claude.say("again", CLAUDE.shell("touch released"));
    if (signal === "STOP") Deno.kill(pid, "SIGCONT");
    assert.ok(repo.exists("released"));
  }, OPTIONS);
}
