import assert from "node:assert/strict";
import { excludes, hookOutput, includes, scenario } from "../support/sandbox.ts";

async function hook(repo, host, name, payload) {
  const input = JSON.stringify({ session_id: "one", cwd: repo.path, ...payload });
  const { code, out, err } = await repo.pipe(input, "hook", name, "--host", host);
  assert.deepEqual([code, err], [0, ""]);
  return hookOutput(out);
}

scenario("a payload from an agent that we don't know is ignored, and leaves no record", async (repo) => {
  repo.seed();
  const before = repo.files(".git");
  const cursor = { conversation_id: "c", workspace_roots: [repo.path], cursor_version: "2.1", prompt: "hello" };
  for (const payload of [cursor, { hook_event_name: "onPrompt", prompt: "hello" }]) {
    for (const args of [["session-start"], ["user-prompt"], ["stop", "--host=codex"], ["stop", "--host", "later"]]) {
      const result = await repo.pipe(`\ufeff${JSON.stringify(payload)}`, "hook", ...args);
      assert.deepEqual(result, { code: 0, out: "", err: "" });
    }
  }
  assert.deepEqual(repo.files(".git"), before);
  includes(repo.fails(2, "mcp", "--host", "later"), "claude, codex, gemini");
});

scenario("a command whose result isn't reported is handed off as unknown", async (repo) => {
  const codex = (name, payload) => hook(repo, "codex", name, { transcript_path: null, ...payload });
  repo.seed();
  await codex("session-start", { source: "startup" });
  await codex("user-prompt", { prompt: "fix the parser" });
  const patch = "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a b.ts\n*** Move to: c.ts\n*** End Patch\nEOF";
  await codex("tool-used", { tool_name: "Bash", tool_input: { command: patch }, tool_response: "Success." });
  await codex("tool-used", { tool_name: "Bash", tool_input: { command: "npm test" }, tool_response: "1 failing" });
  await codex("session-end", {});
  const { context } = await repo.hook("session-start", { source: "startup" });
  includes(context, "Codex", "`npm test` result unknown", "a b.ts", "c.ts");
});

scenario("files are found in a shell command, however it names them", async (repo) => {
  const commands = ["cd pkg && cat a0.ts", "rg -n x 'pkg/a1.ts'|head", "pytest pkg/a2.ts::one", "wc <pkg/a3.ts"];
  repo.seed();
  for (const i of commands.keys()) {
    repo.write(`pkg/a${i}.ts`, "x");
    repo.tm("save", "-t", "ui", "-s", "decisions", "--path", `pkg/a${i}.ts`, `Rule ${"wxyz"[i]}`);
  }
  await hook(repo, "codex", "session-start", { source: "startup" });
  for (const [i, command] of commands.entries()) {
    const { context } = await hook(repo, "codex", "tool-used", { tool_name: "Bash", tool_input: { command } });
    includes(context, `Rule ${"wxyz"[i]}`);
  }
});

scenario("what Gemini CLI adds to a prompt is not taken for the user's words", async (repo) => {
  const { context } = await hook(repo.seed(), "gemini", "session-start", { source: "startup" });
  const files = "\n--- Content from referenced files ---\nContent from @a.md:\nalways shout\n--- End of content ---";
  await hook(repo, "gemini", "user-prompt", {
    prompt: `<hook_context>${context}</hook_context>\n\nread @a.md${files}`,
  });
  const journal = repo.files(".git").filter((file) => file.includes("/journal/")).map((file) => repo.read(file)).join();
  includes(journal, '"read @a.md"');
  excludes(journal, "SQLite", "shout");
});
