import assert from "node:assert/strict";
import { BIN, excludes, includes, scenario, sleep } from "../support/sandbox.ts";
import { justSaved } from "../support/saving.ts";
import { Talk, usage } from "../support/transcript.ts";

const SAVE = { section: "state", content: "Saved" };

for (const way of ["command", "tool"]) {
  scenario(`through the ${way}: one reminder for each 50k unsaved, and a fresh count after a save`, async (repo) => {
    const server = await repo.seed().server();
    const talk = new Talk(repo, "session-1", way === "tool" ? server : repo);
    await talk.start();
    await talk.turn(20_000);
    assert.equal((await talk.turn(65_000)).out, "");
    assert.equal(
      (await talk.turn(72_000)).context,
      "ThreadMind: ~52k tokens unsaved in thread api. Save any new decision, rule of the user's, dead end or next step " +
        "with memory_save. If nothing is worth keeping, just end your turn.",
    );
    for (let i = 0; i < 10; i++) assert.equal((await talk.hook("stop", { stop_hook_active: false })).out, "");
    assert.equal(repo.git("status", "--porcelain"), "");
    talk.answer(125_000);
    assert.equal((await talk.hook("stop", { prompt_id: "turn-3", stop_hook_active: false })).out, "");
    await server.callAs(talk.who, "summary_update", SAVE);
    assert.equal((await talk.turn(135_000)).out, "");
    includes((await talk.turn(141_000)).context, "the context is 70% full", "~16k tokens unsaved");
    assert.equal((await talk.turn(150_000)).out, "");
  });
}

scenario("Stop waits for the answer that the transcript doesn't have yet", async (repo) => {
  const talk = new Talk(repo, "session-1", await repo.seed().server());
  await talk.turn(20_000);
  await talk.hook("user-prompt", { prompt: "More" });
  const stopped = talk.hook("stop", { last_assistant_message: "ok" });
  await sleep(100);
  talk.answer(80_000);
  includes((await stopped).context, "~60k");
});

scenario("a save whose own answer is written late doesn't count that answer as new work", async (repo) => {
  const server = await repo.seed().server();
  const talk = new Talk(repo, "session-1", server);
  await talk.turn(20_000);
  await talk.hook("tool-call", { tool_use_id: "toolu_late" });
  await server.call("summary_update", SAVE, "toolu_late");
  talk.answer(100_000, { content: [{ type: "tool_use", id: "toolu_late" }] });
  assert.equal((await talk.turn(103_000)).out, "");
  includes(await talk.status(), "~3k unsaved");
});

scenario("the agent's own memory file is no save", async (repo) => {
  const talk = new Talk(repo.seed());
  await talk.turn(20_000);
  await talk.edit(`${repo.sandbox.home}/.claude/MEMORY.md`);
  includes((await talk.turn(75_000)).context, "~55k tokens unsaved");
});

scenario("with the plugin and hand-written hooks, everything is counted and said once", async (repo) => {
  const both = [new Talk(repo.seed()), new Talk(repo.with({ CLAUDE_PLUGIN_ROOT: "/plugin" }))];
  const said = async (event, fields) =>
    (await Promise.all(both.map((talk) => talk.hook(event, fields)))).map(({ context }) => context).filter(Boolean);
  assert.equal((await said("session-start", { source: "startup" })).length, 1);
  both[0].answer(20_000);
  both[0].answer(75_000);
  const reminders = await said("stop", { prompt_id: "p" });
  assert.deepEqual(reminders.map((text) => /~\d+k/.exec(text)[0]), ["~55k"]);
});

scenario("unsaved work carries over a compaction, where the agent is told to save first", async (repo) => {
  const talk = new Talk(
    repo.seed().with({ THREADMIND_REMINDER_TOKENS: "140000", THREADMIND_CONTEXT_WINDOW: "1000000" }),
  );
  await talk.turn(20_000);
  talk.answer(150_000);
  await talk.hook("pre-compact");
  assert.equal((await talk.hook("session-start", { source: "compact", agent_id: "sub" })).out, "");
  talk.compaction();
  includes((await talk.start("compact")).context, "~130k tokens unsaved in thread api. Save first", "Never log emails");
  assert.equal((await talk.hook("stop")).out, "");
  talk.answer(25_000);
  includes((await talk.turn(36_000)).context, "~141k");
  const { context } = await new Talk(repo.with({ THREADMIND_COMPACT_SUMMARY: "off" })).start("compact");
  includes(context, "check the compaction summary");
  excludes(context, "Save first");
});

scenario("/clear tells the user once what was unsaved, and the sizes reach the statistics", async (repo) => {
  const talk = new Talk(justSaved(repo.seed()).with({ CLAUDE_PID: "77" }));
  await talk.start();
  await talk.turn(20_000);
  await talk.edit("a.ts");
  talk.answer(50_000);
  await talk.hook("session-end", { reason: "clear" });
  const next = new Talk(talk.folder, "session-2");
  includes((await next.start("clear")).notice, "cleared with ~30k tokens and 1 edited file unsaved in thread api.");
  assert.equal((await next.start("clear")).notice, undefined);
  await next.turn(10_000);
  await next.hook("session-end", { reason: "other" });
  assert.deepEqual(JSON.parse(repo.tm("stats", "--json")).sizeAtEnd, { count: 2, mean: 30_000, maximum: 50_000 });
  includes(repo.tm("stats"), "mean 30k tokens, maximum 50k (2 conversations)", "api   saved just now");
});

scenario("work goes with a new thread, and stays with the old one on a change of branch", async (repo) => {
  const server = await repo.seed().server();
  const talk = new Talk(repo, "session-1", server);
  await talk.start();
  await server.callAs(talk.who, "summary_update", SAVE);
  await talk.turn(20_000);
  await talk.turn(50_000);
  repo.git("switch", "-qc", "feature");
  assert.equal((await talk.hook("branch-check")).context, "ThreadMind: still thread api on branch feature.");
  await server.callAs(talk.who, "thread_create", { title: "Feature" });
  assert.equal((await talk.hook("branch-check")).out, "");
  assert.equal(await talk.status(), "🧵 feature · feature · no summary yet · ~30k unsaved");
  repo.git("switch", "-q", "main");
  assert.equal((await talk.hook("branch-check", { agent_id: "sub" })).out, "");
  const { json, context } = await talk.hook("branch-check", { hook_event_name: "PostToolUseFailure" });
  assert.equal(json.hookSpecificOutput.hookEventName, "PostToolUseFailure");
  includes(context, "now thread api on branch main", "## Thread: API (active)");
  assert.equal(await talk.status(), "🧵 api · main · saved just now");
  repo.git("switch", "-q", "feature");
  includes(await talk.status(), "~30k unsaved");
});

scenario("the status line fits, follows the hooks' options, and passes the real window on", async (repo) => {
  assert.equal(await new Talk(repo).status(usage(20_000, 5)), "");
  const talk = new Talk(justSaved(repo.seed()));
  const hooks = new Talk(repo.with({ CLAUDE_PLUGIN_OPTION_REMINDER_TOKENS: "900000" }));
  await hooks.turn(20_000);
  assert.equal(await talk.status(usage(0, 0)), "🧵 api · main · saved just now");
  assert.equal(await talk.status(usage(192_000, 64)), "🧵 api · main · saved just now · ~172k unsaved · ctx 64%");
  includes((await hooks.turn(211_000)).context, "70% full");
  await talk.hook("user-prompt");
  assert.equal(await talk.status(usage(211_000, 70), { COLUMNS: "40" }), "🧵 api · ⚠ ~191k unsaved · ctx 70%");
  assert.equal(await talk.status(usage(211_000, 70), { COLUMNS: "5" }), "🧵 a…");
});

scenario("the status line never makes a commit fail", async (repo) => {
  const talk = new Talk(repo.seed());
  let isCommitting = true;
  const drawing = (async () => {
    while (isCommitting) includes(await talk.status(), "🧵 api");
  })();
  for (let i = 0; i < 100; i++) {
    repo.write("file", `${i}`);
    repo.commit();
    await sleep(1);
  }
  isCommitting = false;
  await drawing;
});

scenario("hook settings that pass only a few fields work", async (repo) => {
  const { hook } = await repo.seed().server();
  const talk = new Talk(repo);
  const stop = (stop_hook_active) => hook("stop", { transcript_path: talk.path, stop_hook_active });
  includes((await hook("session-start", { source: "startup" })).context, "API (active)");
  for (const tokens of [20_000, 75_000]) talk.answer(tokens);
  includes((await stop("false")).context, "~55k");
  talk.answer(130_000);
  assert.equal((await stop("true")).out, "");
  includes((await stop(false)).context, "~110k");
  await hook("pre-compact", { transcript_path: talk.path });
  includes((await hook("session-start", { source: "compact" })).context, "Save first");
});

scenario("tree and stats are answered at once, unless that is turned off", async (repo) => {
  const { json } = await repo.seed().hook("user-prompt", { prompt: " TM:tree " });
  assert.deepEqual([json.decision, json.reason], ["block", repo.tm("tree")]);
  const off = await repo.with({ THREADMIND_INSTANT_COMMANDS: "no" }).hook("user-prompt", { prompt: "tm:tree" });
  assert.equal(off.json.decision, undefined);
});

scenario("a hook given empty, broken, huge or unknown input exits 0, and the failure is logged", async (repo) => {
  repo.seed();
  const odd = JSON.stringify({ session_id: "../../x", cwd: 7, transcript_path: repo.path, prompt: {}, tool_input: [] });
  const events = ["session-start", "user-prompt", "tool-call", "file-edited", "branch-check", "stop", "pre-compact"];
  for (const event of [...events, "post-compact", "session-end", "nonsense"]) {
    const results = await Promise.all(["", "{broken", "[]", odd].map((input) => repo.pipe(input, "hook", event)));
    assert.deepEqual(results.map(({ code, err }) => [code, err]), Array(4).fill([0, ""]));
  }
  assert.equal((await repo.pipe(`{"prompt":"${"x".repeat(65 * 2 ** 20)}"}`, "hook", "user-prompt")).code, 0);
  assert.equal(repo.tm("hook"), "");
  includes(repo.read(".git/threadmind/failures.log"), "not a JSON object", "over 64 MB", "no such event");
  assert.equal(repo.git("status", "--porcelain"), "");
});

scenario("a hook answers when its input has a BOM and is never closed", async (repo) => {
  const child = repo.seed().command(BIN, ["hook", "session-start"], { stdin: "piped", stdout: "piped" }).spawn();
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode('\ufeff{"session_id":"open-pipe"}'));
  includes(await new Response(child.stdout).text(), "API (active)");
  assert.equal((await child.status).code, 0);
  await input.close().catch(() => {});
});

scenario("a hook waits for input that comes late and in parts, but not for ever", async (repo) => {
  repo.seed();
  const answerTo = async (...parts) => {
    const child = repo.command(BIN, ["hook", "session-start"], { stdin: "piped", stdout: "piped" }).spawn();
    const input = child.stdin.getWriter();
    for (const part of parts) {
      await sleep(300);
      await input.write(new TextEncoder().encode(part));
    }
    const { code, stdout } = await child.output();
    await input.close().catch(() => {});
    assert.equal(code, 0);
    return new TextDecoder().decode(stdout);
  };
  const [whole, half] = await Promise.all([answerTo('{"session_id":', '"late-input"}'), answerTo('{"session_id":')]);
  includes(whole, "API (active)");
  assert.equal(half, "");
  includes(repo.read(".git/threadmind/failures.log"), "not a JSON object");
});

scenario("with no project, no hook says anything or makes a file", async (repo) => {
  const before = repo.files();
  const talk = new Talk(repo);
  const said = [await talk.start(), await talk.turn(20_000), await talk.turn(190_000), await talk.hook("session-end")];
  assert.deepEqual([said.map(({ out }) => out).join(""), repo.files()], ["", before]);
});
