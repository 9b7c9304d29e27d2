// Copilot CLI loads Claude Code's plugins and a project's Claude Code settings, but runs neither as that does.
import assert from "node:assert/strict";
import { PLUGIN } from "../support/claude.ts";
import { COPILOT, install } from "../support/other_agents.ts";
import { excludes, includes, ROOT, scenario } from "../support/sandbox.ts";

const OPTIONS = { ignore: Deno.build.os === "windows" };

scenario("Claude Code's hooks in a project do Copilot CLI no harm, with or without the executable", async (repo) => {
  const [server, settings] = repo.read(`${ROOT}/docs/without-the-plugin.md`).match(/(?<=```json\n)[^`]+/g);
  repo.seed().write(".mcp.json", server);
  const { run } = install(COPILOT, repo);
  const delegate = {
    tool: "task",
    input: { name: "look", description: "Look", agent_type: "explore", prompt: "Find the wombat" },
  };
  const asShellStrings = settings.replace(/"threadmind", "args": \["hook", "([\w-]+)"\]/g, '"threadmind hook $1"');
  assert.notEqual(asShellStrings, settings);

  for (const [text, env] of [[settings, {}], [asShellStrings, {}], [settings, { PATH: "/usr/bin:/bin" }]]) {
    repo.write(".claude/settings.json", text);
    const { last } = await run("Delegate it", [delegate, { text: "It is in the attic" }], {
      env,
      args: ["--trust-folder"],
    });
    includes(last, "It is in the attic");
    excludes(last, "Denied");
  }
  assert.deepEqual(repo.files(".git/threadmind").filter((file) => /journal|delivered|failures/.test(file)), []);
  const payload = { hook_event_name: "Stop", session_id: "one", cwd: repo.path };
  assert.deepEqual(await repo.pipe(JSON.stringify(payload)), { code: 0, out: "", err: "" });
}, OPTIONS);

scenario("with our plugin, Copilot CLI's model gets the tools but not the hooks' one", async (repo) => {
  const { requests } = await install(COPILOT, repo.seed()).run("Hello", [], { args: ["--plugin-dir", PLUGIN] });
  const tools = requests[0].tools.map((tool) => tool.function.name).join(" ");
  includes(tools, "memory_save");
  excludes(tools, "threadmind_hook");
}, OPTIONS);
