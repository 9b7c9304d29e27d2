import assert from "node:assert/strict";
import { pluginWith, startClaude } from "../support/claude.ts";
import { CLAUDE } from "../support/every_agent.ts";
import { saveRule } from "../support/guarding.ts";
import { allText } from "../support/other_models.ts";
import { CODEX, connected, GEMINI } from "../support/other_agents.ts";
import { excludes, includes, scenario, sleep } from "../support/sandbox.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const RULE = "Never touch the release marker, or write TODO";
const OPTIONS = { ignore: Deno.build.os === "windows" };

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
