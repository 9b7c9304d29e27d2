import assert from "node:assert/strict";
import { zstdCompressSync } from "node:zlib";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const IMPORT = ["import", "--history", "--yes"];
const JOURNAL = ".git/threadmind/journal";
const DAY = 24 * 3_600_000;
let seconds = 0;
const nextTime = () => new Date(Date.UTC(2024, 2, 5, 10) + 1_000 * seconds++).toISOString();
const lines = (rows) => rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join("");
const user = (folder, content, more) => ({
  type: "user",
  message: { role: "user", content },
  cwd: folder.path,
  timestamp: nextTime(),
  ...more,
});
const codexRow = (type, payload) => ({ timestamp: nextTime(), type, payload });
const typed = (message) => codexRow("event_msg", { type: "user_message", message });
const imported = (repo) =>
  repo.files(JOURNAL).filter((file) => file.includes(".imported."))
    .flatMap((file) => repo.read(file).trim().split("\n").map((line) => JSON.parse(line).text)).sort();

function transcript(repo, id, ...rows) {
  repo.write(`${repo.sandbox.home}/.claude/projects/-any/${id}.jsonl`, lines(rows), { append: true });
}

scenario("history is planned, imported masked with its dates, found, and forgotten", async (repo) => {
  transcript(
    repo.seed(),
    "session-1",
    user(repo, "Never page the wombat team. DB_PASSWORD=x9Kq2mZ7vLp4"),
    user(repo, "The marmoset quota is 17", { isCompactSummary: true }),
  );
  assert.deepEqual(repo.exec(repo.bin, "import", "--history").out.split("\n"), [
    "This will add to the private journal and archive, with secrets masked:",
    "- Claude Code: 1 prompt and 1 compaction summary from 1 conversation, 2024-03-05",
  ]);
  assert.deepEqual(repo.files(JOURNAL), []);
  repo.tm(...IMPORT);
  assert.deepEqual(imported(repo), ["Never page the wombat team. DB_PASSWORD=[secret]"]);
  assert.equal(repo.git("status", "--porcelain"), "");

  Deno.removeSync(repo.file(".git/threadmind/expired-at"));
  await repo.hook("stop");
  includes(repo.tm("search", "wombat"), "journal, prompt · 2024-03-05");
  includes(repo.tm("search", "marmoset"), "compaction summary · 2024-03-05");
  includes(repo.tm(...IMPORT), "Nothing to import");
  repo.tm("forget");
  includes(repo.tm("search", "wombat marmoset"), "Nothing found");
});

scenario("imported words are no hand-off, and don't come back after a compaction", async (repo) => {
  const timestamp = new Date().toISOString();
  transcript(repo.seed(), "session-1", user(repo, "Never page the wombat team", { timestamp }));
  repo.tm(...IMPORT);
  excludes((await repo.hook("session-start", { session_id: "session-2" })).out, "wombat");
  await repo.hook("user-prompt", { prompt: "Fix the pager" });
  const { out } = await repo.hook("session-start", { source: "compact" });
  includes(out, "Fix the pager");
  excludes(out, "wombat");
});

scenario("only conversations in this repository and its worktrees are imported", (repo) => {
  repo.seed().git("worktree", "add", "-q", "../tree");
  repo.git("worktree", "add", "-q", "../gone");
  repo.at("nested").git("init", "-q");
  for (const path of ["sub", "../tree", "../gone", "../repo-2", "nested"]) {
    transcript(repo, `session-${seconds}`, user(repo.at(path), path));
  }
  transcript(repo, "moving", user(repo, "top"), user(repo.at("nested"), "moved away"));
  Deno.removeSync(repo.file("../gone"), { recursive: true });
  repo.tm(...IMPORT);
  assert.deepEqual(imported(repo), ["../gone", "../tree", "sub", "top"]);
});

scenario("only the user's own words are imported, past damaged and huge lines", (repo) => {
  const call = (id, name, input) => ({
    type: "assistant",
    message: { content: [{ type: "tool_use", id, name, input }] },
  });
  const result = (tool_use_id, content, is_error) => [{ type: "tool_result", tool_use_id, content, is_error }];
  transcript(
    repo.seed(),
    "session-1",
    user(repo, [{ type: "text", text: "<system-reminder>x</system-reminder>" }, { type: "text", text: "Typed" }]),
    '{"type":"user","message":{"content":"cut sh',
    user(repo, "x".repeat(17 << 20)),
    user(repo, 7),
    user(repo, "Undated", { timestamp: "soon" }),
    user(repo, "Injected", { isMeta: true }),
    user(repo, "Delegated", { isSidechain: true }),
    user(repo, "A notice", { origin: { kind: "task-notification" } }),
    user(repo, "<command-name>/model</command-name>"),
    user(repo, "<command-name>/model</command-name>\n<command-args>opus</command-args>"),
    user(repo, "<command-name>/plan-it</command-name>\n<command-args>move the exports</command-args>"),
    user(repo, "<command-message>x</command-message><command-name>/fix</command-name><command-args>12</command-args>"),
    user(repo, "<command-name>/thread-mind:switch</command-name><command-args>the other</command-args>"),
    user(repo, "[Request interrupted by user]"),
    user(repo, result("t0", "Output")),
    call("t1", "Bash", { command: "make" }),
    user(repo, result("t1", "The user doesn't want to proceed, and the user said:\nUse just", true)),
    call("t2", "AskUserQuestion", {}),
    user(repo, result("t2", "Answered"), { toolUseResult: { answers: { "Which?": "Blue" } } }),
    user(repo, "", { type: "attachment", attachment: { type: "queued_command", prompt: "Queued" } }),
  );
  includes(repo.tm(...IMPORT), "session-1.jsonl: a line of over 16 MB");
  assert.deepEqual(imported(repo), [
    "/fix 12",
    "/plan-it move the exports",
    'Asked "Which?": Blue',
    "Queued",
    "Refusing `Bash make`: Use just",
    "Typed",
  ]);
});

scenario("a transcript adds only what is new: not what hooks journalled, nor a fork's copies", async (repo) => {
  const rows = [user(repo.seed(), "Again"), user(repo, "Hooked")];
  await repo.hook("user-prompt", { prompt: "Hooked" });
  transcript(repo, "session-1", ...rows);
  transcript(repo, "session-2", ...rows, user(repo, "Forked"));
  repo.tm(...IMPORT);
  transcript(repo, "session-1", user(repo, "Again"));
  includes(repo.tm(...IMPORT), "Imported 1 prompt ");
  assert.deepEqual(imported(repo), ["Again", "Again", "Forked"]);
});

scenario("Codex's older and archived rollouts are read, under CODEX_HOME", (repo) => {
  const home = repo.seed().at("../codex");
  const meta = (more) => codexRow("session_meta", { cwd: repo.path, ...more });
  const name = (id) => `rollout-2024-03-05T10-00-00-thread-${id}.jsonl`;
  home.write(`archived_sessions/${name(1)}`, lines([meta(), typed("Archived")]));
  home.write(`sessions/${name(2)}`, lines([meta({ forked_from_id: "thread-1" }), typed("Archived"), typed("Forked")]));
  home.write(`sessions/${name(3)}`, lines([meta({ source: { subagent: "review" } }), typed("Delegated")]));

  home.write(`sessions/${name(5)}.zst`, "damaged");
  includes(repo.with({ CODEX_HOME: home.path }).tm(...IMPORT), `Not read: ${home.file(`sessions/${name(5)}.zst`)}`);
  includes(repo.with({ CODEX_HOME: home.path }).tm(...IMPORT), "Nothing to import");
  assert.deepEqual(imported(repo), ["Archived", "Forked"]);
});

scenario("a removed Codex worktree is known by its origin, or else by its commit", (repo) => {
  repo.seed().git("remote", "add", "origin", "git@example.com:team/app.git");
  const commit_hash = repo.git("rev-parse", "HEAD");
  const checkouts = {
    origin: { repository_url: "https://example.com/team/app" },
    commit: { commit_hash },
    fork: { repository_url: "https://example.com/other/app", commit_hash },
    stranger: { commit_hash: "1".repeat(40) },
    unknown: null,
  };
  for (const [name, git] of Object.entries(checkouts)) {
    const cwd = `${repo.sandbox.home}/.codex/worktrees/${name}/app`;
    const rows = [codexRow("session_meta", { cwd, git }), codexRow("turn_context", { cwd }), typed(name)];
    repo.write(`${repo.sandbox.home}/.codex/sessions/rollout-2024-03-05T10-00-00-${name}.jsonl`, lines(rows));
  }
  repo.tm(...IMPORT);
  assert.deepEqual(imported(repo), ["commit", "origin"]);
});

// The stand-in's Deno has no zstd.
scenario("a compressed rollout is read", (repo) => {
  const sessions = repo.seed().at("../codex/sessions");
  const rows = lines([codexRow("session_meta", { cwd: repo.path }), typed("Compressed")]);
  Deno.writeFileSync(sessions.file("rollout-2024-03-05T10-00-00-thread-1.jsonl.zst"), zstdCompressSync(rows));
  repo.with({ CODEX_HOME: repo.file("../codex") }).tm(...IMPORT);
  assert.deepEqual(imported(repo), ["Compressed"]);
}, { ignore: Deno.env.has("IS_STAND_IN") });

scenario("nothing is imported with the journal off, in the terminal or in the agent", async (repo) => {
  transcript(repo.seed(), "session-1", user(repo, "Private"));
  includes(repo.with({ THREADMIND_JOURNAL: "off" }).fails(1, ...IMPORT), "`journal` option is off");
  await repo.with({ CLAUDE_PLUGIN_OPTION_JOURNAL: "false" }).hook("session-start");
  includes(repo.fails(1, ...IMPORT), "`journal` option is off");
  assert.deepEqual(repo.files(JOURNAL), []);
});

scenario("a large clean-up is spread over hooks, and keeps the newest 100 MB", async (repo) => {
  repo.seed();
  const plant = (name, count, days, size) => {
    for (let i = 0; i < count; i++) {
      const path = repo.file(`${JOURNAL}/${name}-${i}`);
      repo.write(path, "");
      Deno.truncateSync(path, size);
      Deno.utimeSync(path, new Date(), new Date(Date.now() - days * DAY));
    }
  };
  const count = (name) => repo.files(JOURNAL).filter((file) => file.includes(`/${name}-`)).length;
  plant("expired", 900, 31, 1);
  plant("older", 80, 9, 1 << 20);
  plant("young", 60, 2, 1 << 20);
  Deno.removeSync(repo.file(".git/threadmind/expired-at"));
  await repo.hook("stop");
  assert.ok(count("expired") > 0 && count("expired") < 900);
  for (let turn = 0; turn < 8; turn++) await repo.hook("stop");
  assert.deepEqual(["expired", "older", "young"].map(count), [0, 39, 60]);
  assert.ok(!repo.exists(".git/threadmind/expiring.json"));
});

scenario("a terminal is shown progress, and a pipe is not", (repo) => {
  transcript(repo.seed(), "session-1", user(repo, "Typed"));
  includes(
    repo.exec("script", "-qec", `'${repo.bin}' ${IMPORT.join(" ")}`, "/dev/null").out,
    "Reading transcripts: ",
    "Importing: ",
  );
  assert.equal(repo.exec(repo.bin, ...IMPORT).err, "");
}, { ignore: Deno.build.os !== "linux" });
