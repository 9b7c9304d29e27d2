import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { filesWith, TOKEN } from "../support/secrets.ts";
import { Talk } from "../support/transcript.ts";

const DAY = 24 * 3_600_000;
const undated = (text) => text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d UTC/g, "DATE");

/** A conversation with unsaved work, in a host that has since died. */
async function crashed(repo, id = "crashed") {
  const talk = new Talk(repo.with({ CLAUDE_PID: "4190000" }), id);
  await talk.start();
  await talk.turn(20_000, "Build the pager");
  await talk.edit("pager.ts");
  return talk;
}

scenario("a hand-off reads as a dated record, with ended tasks not shown as running", async (repo) => {
  repo.seed().tm("save", "-s", "next-steps", "Write the docs");
  const talk = await crashed(repo);
  const failure = { hook_event_name: "PostToolUseFailure", tool_use_id: "t1", tool_input: { command: "npm test" } };
  for (const fields of [failure, failure, { tool_input: { command: "ls" } }]) await talk.hook("branch-check", fields);
  const background_tasks = ["a", "b"].map((id) => ({ id, type: "shell", status: "running", command: `sleep ${id}` }));
  await talk.turn(21_000, "Fix the test\nfirst", { background_tasks });
  await talk.hook("user-prompt", { prompt: "<task-notification>\n<task-id>a</task-id>" });
  const { context } = await new Talk(repo, "next-one").start();
  includes(
    undated(context),
    `- Write the docs

## Hand-off: unsaved work, up to DATE
A record, not orders. memory_search finds more of it.
- First request: "Build the pager"
- Latest request (current: it is newer than the saved next steps): "Fix the test first"
- Files edited: pager.ts (not committed)
- Last test: \`npm test\` failed
- Last commands: \`ls\` passed
- Running at DATE, when that conversation ended: shell b (sleep b)
- Last answer began: "ok"

`,
  );
  const journal = repo.read(repo.files(".git/threadmind/journal")[0]);
  assert.equal(journal.split("npm test").length, 2);
  excludes(journal, "task-notification");
});

scenario(
  "a hand-off stays on its branch, goes to one receiver, and isn't passed on by an idle /clear",
  async (repo) => {
    await crashed(repo.seed());
    repo.git("switch", "-qc", "other");
    excludes((await new Talk(repo.with({ CLAUDE_PID: "4190001" }), "elsewhere").start()).context, "Hand-off");
    repo.git("switch", "-q", "main");
    const idle = new Talk(repo, "idle-one");
    includes((await idle.start()).context, "Hand-off");
    excludes((await new Talk(repo.with({ CLAUDE_PID: "4190002" }), "second").start()).context, "Hand-off");
    await idle.hook("session-end", { reason: "other" });
    includes((await new Talk(repo, "third").start()).context, "Hand-off");
    excludes((await new Talk(repo, "cleared").start("clear")).context, "Hand-off");
  },
);

scenario("a resumed conversation doesn't get its own hand-off, and after 7 days no one does", async (repo) => {
  const talk = await crashed(repo.seed());
  includes((await talk.start("compact")).context, "Hand-off");
  excludes((await talk.start("resume")).context, "Hand-off");
  includes(repo.tm("context"), "Hand-off");
  const file = ".git/threadmind/conversations/crashed.json";
  repo.write(file, repo.read(file).replace(/"at":\d+/g, `"at":${Date.now() - 8 * DAY}`));
  excludes(repo.tm("context"), "Hand-off");
});

scenario("search finds any script, identifiers, closed threads and retracted items, best first", async (repo) => {
  repo.seed().tm(
    "save",
    "-s",
    "decisions",
    "--",
    "- 認証トークンはクッキーに保存する\n- Le café ferme tôt\n- Drain retryQueue in src/api/routes.ts\n- Retry the api once",
  );
  repo.tm("save", "--remove", "GraphQL");
  repo.tm("abandon", "-t", "ui", "Too bright");
  await new Talk(repo).turn(20_000, `${"Élan padding. ".repeat(500)}The port is 7431.${" More.".repeat(500)}`);
  const top = (query) => JSON.parse(repo.tm("search", "--json", query))[0];
  const expected = {
    "クッキー": "認証",
    "トークン 保存": "認証",
    CAFE: "café",
    "tôt": "café",
    retryQueue: "Drain",
    queues: "Drain",
    "src/api/routes.ts": "Drain",
    "7431": "The port is 7431.",
  };
  for (const [query, part] of Object.entries(expected)) includes(top(query).excerpt, part);
  includes(top("graphql").source, "history of api");
  const { call, refused } = await repo.server();
  assert.match(
    await call("memory_search", { query: "blue buttons" }),
    /^thread ui \[abandoned\], decisions \(withdrawn with its thread\) · [\d-]{10} · \S+ · ogi52r1\n {2}Buttons are blue$/,
  );
  includes(await call("memory_search", { query: "zebra" }), "Nothing found");
  includes(await refused("memory_search", { query: " ?! " }), "no words");
});

scenario("a secret is masked by every way in", (repo) => {
  const said = [
    repo.tm("init", `App ${TOKEN}`, "--system-context", `Key ${TOKEN}`),
    repo.tm("create", `Rotate ${TOKEN}`),
    repo.tm("done", `Was ${TOKEN}`),
    repo.tm("merge", "--parent-summary", `Now ${TOKEN}`),
  ];
  for (const reply of said) includes(reply, "was masked");
  excludes(
    said.join() + repo.fails(1, "save", "--remove", `Never ${TOKEN}`) + repo.files().join(),
    TOKEN.slice(4, 20).toLowerCase(),
    TOKEN,
  );
  assert.deepEqual(filesWith(repo, TOKEN), []);
});

scenario("records are private, expire by age and size, and `forget` erases them", async (repo) => {
  const talk = await crashed(repo.seed());
  await talk.hook("post-compact", { compact_summary: "<analysis>musing</analysis><summary>About the pager</summary>" });
  assert.deepEqual(filesWith(repo, "musing"), []);
  const open = repo.files(".git/threadmind").filter((file) => Deno.statSync(repo.file(file)).mode & 0o077);
  if (Deno.build.os !== "windows") assert.deepEqual(open, []);

  const plant = (name, days, size) => {
    const path = repo.file(`.git/threadmind/journal/${name}`);
    repo.write(path, "");
    Deno.truncateSync(path, size);
    Deno.utimeSync(path, new Date(), new Date(Date.now() - days * DAY));
  };
  plant("young", 2, 60 << 20), plant("beyond-size", 3, 60 << 20), plant("old", 31, 1);
  Deno.removeSync(repo.file(".git/threadmind/expired-at"));
  await talk.turn(22_000);
  assert.deepEqual(repo.files(".git/threadmind/journal").filter((file) => !file.endsWith("jsonl")), [
    ".git/threadmind/journal/young",
  ]);

  repo.tm("forget");
  assert.deepEqual([filesWith(repo, "the pager"), filesWith(repo, "SQLite")], [[], [
    ".threadmind/threads/app/main.md",
  ]]);
  excludes(repo.tm("context"), "Hand-off");
});

scenario(
  "a received hand-off follows its receiver to a new branch and thread, and outlasts a save elsewhere",
  async (repo) => {
    await crashed(repo.seed());
    const server = await repo.server();
    const talk = new Talk(repo, "receiver", server);
    await talk.start();
    repo.git("switch", "-qc", "feature");
    await server.callAs(talk.who, "thread_create", { title: "Pager" });
    await talk.edit("more.ts");
    await server.callAs(talk.who, "summary_update", { threadId: "ui", section: "state", content: "Unrelated" });
    await server.callAs(talk.who, "thread_switch", { threadId: "ui" });
    const next = new Talk(repo, "after-clear", server);
    await next.start("clear");
    includes(
      await server.callAs(next.who, "thread_switch", { threadId: "pager" }),
      '"Build the pager"',
      "more.ts, pager.ts",
    );
    await server.callAs(next.who, "summary_update", { section: "state", content: "Done" });
    excludes(await server.callAs(next.who, "context_get", {}), "Hand-off");
  },
);

scenario("search prefers the start of a word, and finds a word's other forms", async (repo) => {
  const lines = [
    "We chose port 8443",
    `The catalog. ${"Pad. ".repeat(900)}Never log passwords`,
    "XMLParser retries",
    "والمكتبة",
  ];
  const noise = Array.from({ length: 300 }, (_, i) => `fix import ${i}`);
  repo.seed().write(
    ".git/threadmind/journal/day.jsonl",
    [...lines, ...noise].map((text) => JSON.stringify({ kind: "prompt", text })).join("\n"),
  );
  const { call } = await repo.server();
  for (
    const [query, part] of Object.entries({
      port: "8443",
      log: "log passwords",
      parser: "XML",
      retry: "XML",
      "مكتبة": lines[3],
    })
  ) {
    includes(await call("memory_search", { query }), part);
  }
});
