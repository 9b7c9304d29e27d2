import assert from "node:assert/strict";
import { startClaude } from "../support/claude.ts";
import { CODEX, connected, GEMINI } from "../support/other_agents.ts";
import { FLOATS, SHOP, SIGNING, withSibling } from "../support/recalling.ts";
import { excludes, includes, includesOnce, scenario, sleep } from "../support/sandbox.ts";
import { uiScenario } from "../support/terminal_ui.ts";

const OPTIONS = { ignore: Deno.build.os === "windows" };
const ATTENDED = { THREADMIND_ATTENDED: "1" };
const MEMORY = "Never log emails";
const REMINDER = "If nothing is worth keeping";

/** Items that a start on thread `api` doesn't give. */
function withOlderItems(repo) {
  repo.write("src/billing/invoice.ts", "export {};\n");
  repo.write("src/mail/send.ts", "export {};\n");
  repo.seed();
  repo.tm("save", "-t", "main", "-s", "constraints", "Return Array<T>, never a bare list");
  repo.tm("create", "Earlier work", "--parent", "main");
  repo.tm("save", "-s", "decisions", "--path", "src/billing/invoice.ts", "Amounts are whole cents");
  repo.tm("save", "-s", "constraints", "--path", "src/mail/**", "Mail goes through the outbox");
  repo.tm("save", "-s", "decisions", "Thumbnails are resized with libvips, because ImageMagick leaked memory");
  repo.tm("done");
  repo.tm("switch", "api");
  return repo;
}

function journalOf(repo) {
  const files = repo.files(".git").filter((file) => file.includes("/journal/"));
  return files.flatMap((file) => repo.read(file).split("\n").filter(Boolean).map((line) => JSON.parse(line)));
}

function promptsOf(repo) {
  return journalOf(repo).filter(({ kind }) => kind === "prompt").map(({ text }) => text);
}

for (const agent of [CODEX, GEMINI]) {
  scenario(`${agent.name}: the memory at the start, recall by prompt and by file, and a save`, async (repo) => {
    const prompt = "why are thumbnails resized with libvips?";
    const { first, last } = await connected(agent, withOlderItems(repo)).run(prompt, [
      agent.read("src/billing/invoice.ts"),
      agent.write("src/mail/retry.ts"),
      agent.shell("true"),
      agent.shell("echo broken; exit 3"),
      agent.ours("summary_update", { section: "decisions", content: "Retries back off" }),
    ]);
    includesOnce(first, MEMORY, "ImageMagick leaked memory", agent === CODEX ? "Array<T>" : "Array‹T›");
    excludes(first, "whole cents", "the outbox", "&lt;");
    includesOnce(last, MEMORY, "whole cents", "the outbox", "Saved to api");
    assert.deepEqual(promptsOf(repo), [prompt]);
    const results = journalOf(repo).filter(({ kind }) => kind === "command").slice(-2).map(({ result }) => result);
    assert.deepEqual(results, ["passed", "failed"]);
  }, OPTIONS);

  scenario(`${agent.name}: what the agent writes or runs recalls an item that the prompt didn't`, async (repo) => {
    const { run, textOf } = connected(agent, withSibling(repo));
    const { first, requests } = await run("add the summer discount", [
      agent.write("sale.ts", FLOATS),
      agent.shell(SIGNING),
    ]);
    excludes(first, SHOP.money);
    includes(textOf(requests[1]), SHOP.money);
    excludes(textOf(requests[1]), SHOP.webhooks);
    includes(textOf(requests[2]), SHOP.webhooks);
  }, OPTIONS);

  scenario(`${agent.name}: a headless run is neither reminded nor given someone's hand-off`, async (repo) => {
    await repo.seed().hook("session-start", { source: "startup" });
    await repo.hook("user-prompt", { prompt: "rename the zebra module" });
    await repo.hook("file-edited", { tool_input: { file_path: "zebra.ts" } });
    await repo.hook("session-end", { reason: "other" });
    const { last, requests } = await connected(agent, repo).run("lint it", [
      agent.write("a.ts"),
      { text: "Done", tokens: 150_000 },
    ]);
    includes(last, MEMORY);
    excludes(last, "zebra");
    assert.equal(requests.length, 2);
  }, OPTIONS);

  uiScenario(`${agent.name}: one reminder, and the memory again after a compaction and a clear`, async (repo) => {
    const ui = await connected(agent, repo.seed().with({ THREADMIND_REMINDER_TOKENS: "900000" })).open();
    const nearlyFull = agent === CODEX ? 165_000 : 480_000;
    includesOnce((await ui.turn("the staging host is wombat-7", agent.write("a.ts"))).first, MEMORY);
    await ui.turn(`tidy ${"the panels and ".repeat(30)}the rest`);
    const full = await ui.turn("go on", { text: "Nearly full", tokens: nearlyFull }, {});
    includesOnce(full.last, REMINDER, "will be compacted");
    assert.equal((await ui.turn("and then some more")).requests.length, 1);

    await ui.say(agent === CODEX ? "/compact" : "/compress");
    await ui.wait(/compacted|compressed/);
    await ui.idle();
    const compacted = (await ui.turn("what now")).first;
    includesOnce(compacted, MEMORY, "The user's words so far");
    includes(compacted.slice(compacted.indexOf("The user's words so far")), "wombat-7");
    includesOnce((await ui.turn("and after that")).first, MEMORY);
    includes(repo.tm("search", "Summary"), "Summary.");

    await ui.say("/clear");
    await sleep(1_000);
    await ui.idle();
    const cleared = (await ui.turn("continue")).first;
    includesOnce(cleared, MEMORY);
    includes(cleared, "a.ts", "wombat-7");

    await ui.say("tm:remember always run the linter");
    await ui.until(() => repo.tm("context").includes("always run the linter"));
    for (const prompt of promptsOf(repo)) excludes(prompt, "ThreadMind", "hook_context");
  });
}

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

scenario("unsaved work passes from Claude Code to Codex, to Gemini CLI and back", async (repo) => {
  const attended = repo.seed().with(ATTENDED);
  const [codex, gemini] = [connected(CODEX, attended), connected(GEMINI, attended)];
  const claude = startClaude(attended);
  await claude.say("add rate limiting, and keep the window at 45 seconds", {
    tool: "Write",
    input: { file_path: repo.file("limit.ts"), content: "x" },
  });
  await claude.kill();

  const second = await codex.run("continue, and answer 429 when it is hit", [CODEX.write("status.ts")]);
  includes(second.first, "Claude Code", "45 seconds", "limit.ts");
  const third = await gemini.run("carry on, with a Retry-After header", [GEMINI.write("header.ts")]);
  includes(third.first, "Codex", "45 seconds", "answer 429", "limit.ts", "status.ts");
  const { first } = await startClaude(attended).say("continue");
  includes(first, "Gemini CLI", "45 seconds", "answer 429", "Retry-After", "limit.ts", "status.ts", "header.ts");
}, OPTIONS);

uiScenario("two agents at once in one checkout keep their own threads", async (repo) => {
  const [codex, gemini] = [await connected(CODEX, repo.seed()).open(), await connected(GEMINI, repo).open()];
  await gemini.turn("look at the endpoints");
  await codex.turn("move to the buttons", CODEX.ours("thread_switch", { threadId: "ui" }));
  const save = (agent, content) => agent.ours("summary_update", { section: "decisions", content });
  includes((await gemini.turn("save that", save(GEMINI, "Paths are plural"))).last, "Saved to api");
  includes((await codex.turn("save that", save(CODEX, "Corners are round"))).last, "Saved to ui");
});
