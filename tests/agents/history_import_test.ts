import assert from "node:assert/strict";
import { attended, startClaude } from "../support/claude.ts";
import { CODEX, install } from "../support/other_agents.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const imported = (repo) =>
  repo.files(".git/threadmind/journal").filter((file) => file.includes(".imported."))
    .flatMap((file) => repo.read(file).trim().split("\n").map((line) => JSON.parse(line).text)).sort();
const archived = (repo) => repo.files(".git/threadmind/archive").map((file) => repo.read(file));

scenario("what was typed into Claude Code before ThreadMind is imported once, and nothing else is", async (repo) => {
  repo = repo.seed().with({ CLAUDE_CONFIG_DIR: `${repo.sandbox.home}/elsewhere` });
  const before = startClaude(repo, { plugin: null });
  before.model.summary = "The quota is 17.\n\n\nThe marmoset agreed.";
  const { result } = await before.say("Deploy to wombat-7", { tool: "Bash", input: { command: "echo output" } });
  await before.say("Ask a helper", { tool: "Agent", input: { description: "look", prompt: "A delegated task" } });
  await before.end();
  const resumed = startClaude(repo, { plugin: null, args: ["--resume", result.session_id] });
  resumed.model.summary = before.model.summary;
  await resumed.say("/compact keep the numbers");
  await resumed.say("After the compaction");
  await resumed.end();
  const fork = startClaude(repo, { plugin: null, args: ["--resume", result.session_id, "--fork-session"] });
  await fork.say("Only in the fork");
  await fork.end();

  repo.tm("import", "--history", "--yes");
  assert.deepEqual(imported(repo), ["After the compaction", "Ask a helper", "Deploy to wombat-7", "Only in the fork"]);
  assert.deepEqual(archived(repo), ["The quota is 17.\n\nThe marmoset agreed."]);
  includes(repo.tm("search", "marmoset"), "compaction summary");

  const hooked = startClaude(attended(repo), { args: ["--resume", result.session_id] });
  hooked.model.summary = "A later summary.\n\n\n- With a list";
  await hooked.say("Now with hooks");
  await hooked.say("/compact");
  const { first } = await hooked.say("Go on");
  includes(first, "The user's words so far", "Now with hooks");
  excludes(first, "wombat-7");
  await hooked.end();
  includes(repo.tm("import", "--history", "--yes"), "Nothing to import");
});

scenario("what was typed into Codex before ThreadMind is imported once, and nothing else is", async (repo) => {
  const codex = install(CODEX, repo.seed());
  await codex.run("Deploy to wombat-7", [{ ...CODEX.shell("echo output"), tokens: 120_000 }], {
    args: ["-c", "model_auto_compact_token_limit=100000"],
  });
  const [id] = /[\da-f-]{36}(?=\.jsonl)/.exec(repo.files(`${repo.sandbox.home}/.codex/sessions`)[0]);
  const again = async (...args) => {
    const { code, stderr } = await codex.host.command("codex", [...CODEX.args, "exec", ...args], { stdin: "null" })
      .output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
  };
  repo.tm("import", "--history", "--yes");
  await again("resume", id, "After resuming");
  await again("fork", id, "Only in the fork");
  repo.tm("import", "--history", "--yes");
  assert.deepEqual(imported(repo), ["After resuming", "Deploy to wombat-7", "Only in the fork"]);
  assert.deepEqual(archived(repo), ["Summary."]);

  codex.host.tm("setup", "--agent", "codex", "--yes");
  await codex.run("Now with hooks");
  includes(repo.tm("search", "hooks"), "Now with hooks");
  includes(repo.tm("import", "--history", "--yes"), "Nothing to import");
});
