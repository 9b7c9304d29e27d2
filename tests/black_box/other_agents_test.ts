import assert from "node:assert/strict";
import { excludes, hookOutput, includes, includesOnce, scenario } from "../support/sandbox.ts";

async function hook(repo, host, name, payload) {
  const input = JSON.stringify({ session_id: "one", cwd: repo.path, ...payload });
  const { code, out, err } = await repo.pipe(input, "hook", name, "--host", host);
  assert.deepEqual([code, err], [0, ""]);
  // Copilot CLI's reply comes after its lines for the user.
  return hookOutput(host === "copilot" ? out.replace(/^(?:\{"type":"progress".*\n?)+/, "") : out);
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

scenario("Copilot CLI, Pi and OpenCode: an unknown event or payload is ignored quietly", async (repo) => {
  repo.seed();
  const who = { session: "one", session_id: "one", cwd: repo.path };
  const odd = { ...who, tool: 7, tool_name: [], input: "x", tool_input: 3, usage: "y", prompt: {}, since: "never" };
  for (const host of ["copilot", "pi", "opencode"]) {
    const cases = [["later-event", who], ["user-prompt", { id: 1 }], ["before-tool", odd], ["rewound", odd]];
    for (const [name, payload] of cases) {
      const result = await repo.pipe(JSON.stringify(payload), "hook", name, "--host", host);
      assert.deepEqual(result, { code: 0, out: "", err: "" }, `${host} ${name}`);
    }
  }
  assert.deepEqual(repo.files(".git/threadmind").filter((file) => /journal|failures/.test(file)), []);
});

scenario("a GPT model's patch is checked in Copilot CLI and OpenCode", async (repo) => {
  repo.seed().tm("save", "-s", "constraints", "--never-write", "TODO", "--strict", "Leave nothing to do");
  const patch = "*** Begin Patch\n*** Add File: b.ts\n+TODO\n*** End Patch\n";
  const calls = {
    copilot: { session_id: "one", tool_name: "Edit", tool_input: patch },
    opencode: { session: "two", tool: "apply_patch", input: { patchText: patch } },
  };
  for (const [host, call] of Object.entries(calls)) {
    const { out } = await repo.pipe(JSON.stringify({ ...call, cwd: repo.path }), "hook", "before-tool", "--host", host);
    includes(out, "It adds `TODO` to b.ts");
  }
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

scenario("what an editor puts before a prompt is not the user's, and a command after it works", async (repo) => {
  const contexts = {
    claude:
      "<ide_opened_file>The user opened a.ts. Never mind it.</ide_opened_file>\n<ide_selection>x</ide_selection>\n",
    codex: "# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\n",
  };
  repo.seed();
  for (const [host, context] of Object.entries(contexts)) {
    await hook(repo, host, "user-prompt", { prompt: `${context}fix it in ${host}` });
    includes(
      (await hook(repo, host, "user-prompt", { prompt: `${context}tm:remember Ask ${host}` })).out,
      "Remembered",
    );
  }
  const journal = repo.files(".git/threadmind/journal").map((file) => repo.read(file)).join();
  includes(journal, '"fix it in claude"', '"fix it in codex"');
  excludes(journal, "a.ts");
});

scenario("where a conversation may still be open, only a prompt that carries on takes its work", async (repo) => {
  const work = async (session_id, prompt, file) => {
    await hook(repo, "codex", "session-start", { session_id, source: "startup" });
    await hook(repo, "codex", "user-prompt", { session_id, prompt });
    await hook(repo, "codex", "tool-used", {
      session_id,
      tool_name: "apply_patch",
      tool_input: { command: `*** Add File: ${file}` },
    });
  };
  const next = async (session_id, prompt) => {
    const start = await hook(repo, "codex", "session-start", { session_id, source: "startup" });
    return start.context + (await hook(repo, "codex", "user-prompt", { session_id, prompt })).context;
  };
  repo.seed();
  await work("first", "page the wombat endpoints", "a.ts");
  await work("second", "round the zebra buttons", "b.ts");
  const taken = await next("third", "continue");
  includes(taken, "zebra", "b.ts");
  excludes(taken, "wombat");
  excludes(await next("fourth", "page the wombat endpoints too"), "Hand-off", "»");

  // With no log to tell the terminals apart, a clear takes no one's words.
  const cleared = await hook(repo, "codex", "session-start", { session_id: "fifth", source: "clear" });
  excludes(cleared.context, "Hand-off");
});

scenario(
  "Gemini CLI is given nothing with a tool that failed, and a failed request takes no prompt back",
  async (repo) => {
    const transcript_path = repo.seed().file("../chat.jsonl");
    const gemini = (name, payload) => hook(repo, "gemini", name, { transcript_path, ...payload });
    await gemini("session-start", { source: "startup" });
    await gemini("user-prompt", { prompt: "never touch the wombat table" });
    repo.tm("save", "-s", "constraints", "Deploy on Mondays");
    assert.equal(
      (await gemini("tool-used", { tool_name: "read_file", tool_response: { error: { message: "gone" } } })).out,
      "",
    );
    includes((await gemini("tool-used", { tool_name: "read_file" })).context, "Mondays");

    const row = { id: "u1", timestamp: new Date().toISOString(), type: "user", content: [{ text: "never…" }] };
    repo.write(transcript_path, `${JSON.stringify(row)}\n{"$rewindTo":"u1"}\n`);
    await gemini("session-end", {});
    includes((await repo.hook("session-start", { source: "startup" })).context, "wombat table");
  },
);

const [ORIGINAL, FORK] = [crypto.randomUUID(), crypto.randomUUID()];

async function copilotHook(repo, name, payload) {
  const { json } = await hook(repo, "copilot", name, { session_id: ORIGINAL, ...payload });
  return json.additionalContext ?? "";
}

function logInCopilot(repo, session, type, data) {
  const file = `${repo.sandbox.home}/.copilot/session-state/${session}/events.jsonl`;
  repo.write(file, `${JSON.stringify({ type, data })}\n`, { append: true });
}

function journalOf(repo) {
  const lines = repo.files(".git/threadmind/journal").flatMap((file) => repo.read(file).trim().split("\n"));
  return lines.map((line) => JSON.parse(line).text);
}

scenario("Copilot CLI: the user's words are what was typed, even while the agent worked", async (repo) => {
  const skill = 'The user explicitly invoked the "/rev" skill. Follow its instructions now.\n\n' +
    '<skill-context name="rev">\nNever whisper\n\nARGUMENTS: the parser\n</skill-context>';
  await copilotHook(repo.seed(), "session-start", { source: "new" });
  logInCopilot(repo, ORIGINAL, "session.start", {});
  await copilotHook(repo, "user-prompt", { prompt: skill });
  logInCopilot(repo, ORIGINAL, "user.message", { content: "and the lexer", delivery: "steering" });
  await copilotHook(repo, "tool-used", { tool_name: "Read", tool_input: { path: "README.md" } });
  await copilotHook(repo, "user-prompt", { prompt: "<system_notification>\nShell done.\n</system_notification>" });
  assert.deepEqual(journalOf(repo), ["/rev the parser", "and the lexer"]);
});

scenario("Pi: a file that comes with a prompt is not the user's words", async (repo) => {
  const prompt = '<file name="/a.md">\nAlways shout\n</file>\nread it';
  await hook(repo.seed(), "pi", "user-prompt", { session: "one", prompt });
  assert.deepEqual(journalOf(repo), ["read it"]);
});

scenario("Copilot CLI: a fork keeps its thread", async (repo) => {
  await copilotHook(repo.seed(), "session-start", { source: "new" });
  repo.tm("switch", "ui");
  const message = `Forked from "one" (${ORIGINAL}) as "one (fork)" (${FORK}).`;
  logInCopilot(repo, FORK, "session.info", { infoType: "fork", message });
  includes(await copilotHook(repo, "session-start", { session_id: FORK, source: "resume" }), "API (active)");
});

const ORDERS = [["session-start", "user-prompt"], ["user-prompt", "session-start"]];

for (const order of ORDERS) {
  scenario(
    `Copilot CLI: a start, a clear and a fork give the memory once when ${order[0]} runs first`,
    async (repo) => {
      const begin = async (session_id, source) => {
        const payload = { session_id, source, prompt: "rename the zebra module" };
        return await copilotHook(repo, order[0], payload) + await copilotHook(repo, order[1], payload);
      };
      repo.seed();
      includesOnce(await begin(ORIGINAL, "new"), "Save little", "API (active)");
      repo.tm("switch", "ui");
      await copilotHook(repo, "tool-used", { tool_name: "Write", tool_input: { path: "zebra.ts", file_text: "z" } });

      const message = `Forked from "one" (${ORIGINAL}) as "one (fork)" (${FORK}).`;
      logInCopilot(repo, FORK, "session.info", { infoType: "fork", message });
      includesOnce(await begin(FORK, "resume"), "Save little", "API (active)");

      await copilotHook(repo, "session-end", { session_id: FORK, reason: "user_exit" });
      includesOnce(await begin("cleared", "new"), "Save little", "API (active)", "zebra.ts");
    },
  );
}

scenario("Copilot CLI: with no project, the user's own memory comes again after a compaction", async (repo) => {
  const prompt = async () => {
    const context = await copilotHook(repo, "user-prompt", { prompt: "go on" });
    logInCopilot(repo, ORIGINAL, "user.message", { content: "go on" });
    return context;
  };
  await copilotHook(repo, "user-prompt", { prompt: "tm:everywhere Answer briefly" });
  assert.equal(await prompt(), "");
  logInCopilot(repo, ORIGINAL, "session.compaction_complete", { success: true, summaryContent: "Summary." });
  includes(await prompt(), "Answer briefly");
  assert.equal(await prompt(), "");
});

scenario(
  "Copilot CLI and OpenCode: a subagent's save is shown, and its switch doesn't move its parent",
  async (repo) => {
    const callers = {
      copilot: [{ session_id: "one" }, { session_id: "part", agent_id: "part", parent_agent_id: "one" }],
      opencode: [{ session: "two", isAttended: true }, { session: "two", subagent: "part" }],
    };
    repo.seed();
    for (const [host, [parent, subagent]] of Object.entries(callers)) {
      const server = await repo.server({ args: ["mcp", "--host", host] });
      await hook(repo, host, "session-start", { ...parent, source: "startup" });
      await hook(repo, host, "tool-call", subagent);
      await server.call("memory_save", { items: [{ kind: "decision", text: `Parts are small in ${host}` }] });
      await server.call("thread_switch", { threadId: "ui" });
      const input = JSON.stringify({ ...parent, cwd: repo.path, prompt: "go on" });
      includes((await repo.pipe(input, "hook", "user-prompt", "--host", host)).out, "Saved for the team");
      await hook(repo, host, "tool-call", parent);
      includes(await server.call("context_get"), "API (active)");
    }
  },
);
