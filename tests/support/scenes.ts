// What every agent must do, as it starts by default, on a large memory.
import assert from "node:assert/strict";
import { holdingIn, idOf } from "./correcting.ts";
import { CLAUDE, start } from "./every_agent.ts";
import { saveRule } from "./guarding.ts";
import { GEMINI } from "./other_agents.ts";
import { padding, RULE, saveEarlier, SHOP, SIGNING, withSibling } from "./recalling.ts";
import { reusable } from "./reusable.ts";
import { BIN, excludes, includes, includesOnce, scenario, sleep } from "./sandbox.ts";
import { uiScenario } from "./terminal_ui.ts";

const OPTIONS = { ignore: Deno.build.os === "windows" };
const MARKER = "Never touch the release marker, or write TODO";
const WRONG = "Sessions live in Redis, because the load balancer is not sticky and never will be";
const REMINDER = "If nothing is worth keeping";
const WORDS = "The user's words so far";

/** The 522 decisions are made up, unless LARGE_MEMORY names a file of them, as the benchmark takes it. */
const largeMemory = reusable((repo) => {
  const file = Deno.env.get("LARGE_MEMORY");
  const texts = file ? JSON.parse(Deno.readTextFileSync(file)).memories.map(({ text }) => text) : padding(522);
  const items = texts.map((text) => `- ${text.trim().replace(/\n+/g, "\n  ")}\n`).join("");
  repo.write("src/billing/invoice.ts", "export {};\n");
  withSibling(repo).write(".threadmind/threads/app/main.md", `\n## Decisions\n\n${items}`, { append: true });
  saveEarlier(repo, "decisions", "Totals round half up", "--path", "src/billing/invoice.ts");
  repo.tm("save", "-t", "main", "-s", "constraints", "Return Array<T>, never a bare list");
});

function journalled(repo, wanted) {
  const lines = repo.files(".git/threadmind/journal").flatMap((file) => repo.read(file).split("\n").filter(Boolean));
  return lines.map((line) => JSON.parse(line)).filter(({ kind }) => kind === wanted);
}

const HEADLESS = {
  async "the memory, recall by prompt, file, edit and command, a save and the journal"(agent, repo) {
    const prompt = "why are product images resized with sharp?";
    const { run, textOf } = start(agent, repo);
    const { first, last, requests } = await run(prompt, [
      agent.read(repo.file("src/billing/invoice.ts")),
      agent.write(repo.file("sale.ts"), "const prices = floats(cents); // stored as an integer"),
      agent.shell(SIGNING),
      agent.shell("echo broken; exit 3"),
      agent.ours("memory_save", { items: [{ kind: "decision", text: "Retries back off" }] }),
      { text: "All done" },
    ]);
    includesOnce(first, RULE, SHOP.images, agent === GEMINI ? "Array‹T›" : "Array<T>");
    includesOnce(JSON.stringify(requests[0]), "Save little");
    for (const [i, item] of ["Totals round half up", SHOP.money, SHOP.webhooks].entries()) {
      excludes(textOf(requests[i]), item);
      includesOnce(textOf(requests[i + 1]), item);
    }
    includesOnce(last, RULE, "Saved to now");
    const texts = (kind) => journalled(repo, kind).map(({ text }) => text.trim());
    assert.deepEqual(["prompt", "edit", "answer"].map(texts), [[prompt], ["sale.ts"], ["All done"]]);
    assert.deepEqual(journalled(repo, "command").slice(-2).map(({ result }) => result), ["passed", "failed"]);
  },

  async "a script's run is stopped by checks, and neither reminded nor given someone's hand-off"(agent, repo) {
    await repo.hook("session-start", { source: "startup" });
    await repo.hook("user-prompt", { prompt: "rename the zebra module" });
    await repo.hook("file-edited", { tool_input: { file_path: "zebra.ts" } });
    await repo.hook("session-end", { reason: "other" });
    saveRule(repo, "Leave the draft", "--never-run", "touch draft", "--strict");
    const check = { neverRun: ["touch released"], neverWrite: ["TODO"] };
    const replies = [
      agent.ours("memory_save", { items: [{ kind: "rule", text: MARKER, check }] }),
      agent.shell("true && touch released"),
      agent.write(repo.file("a.ts"), "TODO"),
      agent.read(repo.file("README.md")),
      agent.edit(repo.file("README.md"), "# App", "# TODO"),
      agent.shell("true && touch released"),
      agent.shell("touch draft"),
      agent.shell("touch draft"),
      { text: "Done", tokens: 120_000 },
    ];
    const { last, requests } = await start(agent, repo).run("release it", replies);
    includes(last, "The check stops", "ThreadMind stopped this call", "It runs `touch released`");
    includes(last, "It adds `TODO` to a.ts", "It adds `# TODO` to README.md", "no one is here to allow it");
    assert.equal(repo.read("README.md"), "# App\n");
    assert.deepEqual(["released", "a.ts", "draft"].map((file) => repo.exists(file)), [true, false, false]);
    excludes(last, "zebra");
    assert.equal(requests.length, replies.length);
  },
};

async function allowingScene(agent, repo) {
  saveRule(repo, MARKER, "--never-run", "touch released", "--strict");
  const { open, run } = start(agent, repo);
  const ui = await open();
  await ui.turn("rename the zebra module", agent.write(repo.file("a.ts")));
  const other = await run("translate the brochure", [], { env: { THREADMIND_ATTENDED: "1" } });
  includes(other.first, RULE);
  excludes(other.first, "zebra");

  saveRule(repo, "Leave the draft", "--never-run", "touch draft");
  await ui.turn("draft it", agent.shell("touch draft"), agent.shell("touch draft"));
  await ui.wait("went ahead despite");

  const [id, release] = [idOf(repo, MARKER), agent.shell("touch released")];
  includes((await ui.turn("release it", release, release)).last, `tm:allow ${id}`);
  assert.ok(!repo.exists("released"));
  await ui.say(`tm:allow ${id}`);
  await ui.wait("Allowed for this conversation");
  await ui.idle();
  await ui.turn("go on", release);
  assert.ok(repo.exists("released"));
}

const IN_THE_TERMINAL = {
  async "at 80 columns a wrong save is seen and taken back, with no model request"(agent, repo) {
    const ui = await start(agent, repo).open({ columns: 80 });
    const shown = async (text) => (await ui.wait(text)).replace(/[\s│┃]+/g, " ");
    await ui.turn("explain how webhooks are signed with HMAC");
    assert.match(await shown("tm:why"), new RegExp(`Recalled ${idOf(repo, SHOP.webhooks)} "Webhooks`));
    await ui.turn("note that down", agent.ours("memory_save", { items: [{ kind: "decision", text: WRONG }] }));
    assert.match(await shown("tm:undo"), /Saved for the team: "Sessions live in/);

    const requests = ui.model.main.length;
    await ui.say("tm:undo");
    await ui.wait("Undid the last save");
    excludes(holdingIn(repo).join(), WRONG);
    await ui.idle();
    await ui.say("tm:why");
    await ui.wait("For your prompt");
    await ui.idle();
    assert.equal(ui.model.main.length, requests);
    const { last } = await ui.turn("go on");
    includes(last, "withdrawn", "~~Sessions live in Redis");
    excludes(last, "Saved for the team");
    assert.deepEqual(journalled(repo, "prompt").filter(({ text }) => text.startsWith("tm:")), []);
  },

  async "one reminder, and the memory and the words again after a compaction and a clear"(agent, repo) {
    const ui = await start(agent, repo.with({ THREADMIND_REMINDER_TOKENS: "900000" })).open();
    includesOnce((await ui.turn("the staging host is wombat-7", agent.write(repo.file("a.ts")))).first, RULE);
    await ui.turn(`tidy ${"the panels and ".repeat(30)}the rest`);
    const full = await ui.turn("go on", { text: "Nearly full", tokens: agent.nearlyFull }, {});
    includesOnce(full.last, REMINDER, "will be compacted");
    assert.equal((await ui.turn("and then some more")).requests.length, 1);

    await ui.say(agent.compact);
    await ui.until(() => ui.model.summaries || ui.model.summarisers?.length);
    await ui.idle();
    const compacted = (await ui.turn("what now")).first;
    includesOnce(compacted, RULE, WORDS);
    includes(compacted.slice(compacted.indexOf(WORDS)), "wombat-7");
    includesOnce((await ui.turn("and after that")).first, RULE);
    assert.equal(repo.files(".git/threadmind/archive").length, 1);

    // Another terminal's choice of thread must not move this one.
    repo.tm("switch", "earlier");
    await ui.say(agent.clear);
    await sleep(1_000);
    await ui.idle();
    const cleared = (await ui.turn("continue")).first;
    includesOnce(cleared, RULE, "Now (active)");
    includes(cleared, "a.ts", "wombat-7");
    for (const { text } of journalled(repo, "prompt")) excludes(text, "ThreadMind", "hook_context");
  },
};

async function subagentScene(agent, repo) {
  saveRule(repo, MARKER, "--never-run", "touch released");
  const { run, textOf } = start(agent, repo);
  const task = "Check that product images are resized with sharp";
  const { requests } = await run("Delegate", [...agent.delegate(task), agent.shell("touch released"), { text: "No" }]);
  excludes(textOf(requests[0]), SHOP.images);
  includesOnce(textOf(requests[1]), "these rules hold", RULE, SHOP.images);
  includes(textOf(requests[2]), "ThreadMind stopped this call");
  assert.ok(!repo.exists("released"));
  assert.deepEqual(journalled(repo, "prompt").map(({ text }) => text), ["Delegate"]);
}

/** The executable crashes from the start, and each call then breaks it in another way. */
async function brokenScene(agent, repo) {
  saveRule(repo, MARKER, "--never-run", "touch", "--strict");
  // OpenCode lets no command move a file outside the repository.
  repo.exec("cp", "-R", BIN.replace(/[^/]+$/, "."), "copy");
  const program = repo.file("copy/threadmind");
  const { run } = start(agent, repo.using(program));
  const script = (path, line) => repo.write(path, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  script(program, "echo broken >&2; exit 134");
  script("hanging", '[ "$2" = before-tool ] && touch has-hung && while kill -0 $PPID; do sleep 1; done');
  const runs = [[`touch crashes && mv hanging ${program}`, `touch hangs && rm ${program}`], ["touch missing"]];
  for (const calls of runs) {
    const { first, last } = await run("Still there?", calls.map(agent.shell));
    includes(first, "Still there?");
    excludes(last, RULE, "broken");
  }
  assert.deepEqual(["crashes", "has-hung", "hangs", "missing"].filter((file) => !repo.exists(file)), []);
}

/** Each agent calls this from a test file of its own, so that they run side by side. */
export function playScenes(agent) {
  const headless = {
    ...HEADLESS,
    ...agent.delegate && { "a subagent gets the rules and its task's items, and is stopped": subagentScene },
    ...agent !== CLAUDE && { "an executable that crashes, hangs or is gone stops no prompt and no call": brokenScene },
  };
  for (const [title, scene] of Object.entries(headless)) {
    scenario(`${agent.name}: ${title}`, (repo) => scene(agent, largeMemory(repo)), OPTIONS);
  }
  // Claude Code asks in a dialog instead.
  const allowing = agent !== CLAUDE &&
    { "a strict rule waits for tm:allow, and live work is not handed on": allowingScene };
  for (const [title, scene] of Object.entries({ ...IN_THE_TERMINAL, ...allowing })) {
    uiScenario(`${agent.name}: ${title}`, (repo) => scene(agent, largeMemory(repo)));
  }
}
