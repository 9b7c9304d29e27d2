import assert from "node:assert/strict";
import { attended, startClaude } from "../support/claude.ts";
import { CONVERSATION, INSTRUCTIONS } from "../support/long_conversation.ts";
import { textOf, TOOL } from "../support/model.ts";
import { padding } from "../support/recalling.ts";
import { excludes, includes, includesOnce, scenario, sleep } from "../support/sandbox.ts";
import { asList } from "../support/saving.ts";
import { filesWith } from "../support/secrets.ts";
import { startTerminal, uiScenario } from "../support/terminal_ui.ts";

const WORDS = "## The user's words so far";
const bash = (command) => ({ tool: "Bash", input: { command } });

/** The summariser keeps nothing, so this is all that the model has of the conversation. */
function hasEveryInstruction(request) {
  includesOnce(request, WORDS);
  const words = request.slice(request.indexOf(WORDS));
  includes(words, ...INSTRUCTIONS);
  const places = INSTRUCTIONS.map((instruction) => words.indexOf(instruction));
  assert.deepEqual(places, places.toSorted((a, b) => a - b));
}

scenario("every instruction of 60 prompts outlasts three compactions, a save and /clear", async (repo) => {
  assert.equal(CONVERSATION.length, 60);
  const claude = startClaude(attended(repo.seed()));
  const save = { tool: `${TOOL}summary_update`, input: { section: "state", content: "Export started" } };
  for (const [i, { prompt }] of CONVERSATION.entries()) {
    await claude.say(prompt, ...i === 29 ? [save] : []);
    if (i % 20 === 19) await claude.say("/compact");
  }
  assert.equal(claude.model.summarisers.length, 3);
  hasEveryInstruction((await claude.say("ok")).first);

  await claude.say("/clear");
  hasEveryInstruction((await claude.say("where were we?")).first);

  await claude.say("/clear");
  const { first } = await claude.say("write a haiku about penguins for the newsletter");
  includes(first, "## Hand-off", "csv export for the invoices page", "dont touch the legacy/ folder");
  excludes(first, WORDS, "dd.mm.yyyy");

  await claude.say("/clear");
  excludes((await claude.say("continue")).first, "invoices", "legacy/", "dd.mm.yyyy");
});

scenario("a compaction in mid-turn brings the words, though the memory is far over budget", async (repo) => {
  repo.seed().tm("save", "-s", "decisions", "--", asList(padding(300)));
  repo.tm("save", "-s", "constraints", "--", asList(padding(150, "Rule")));
  const claude = startClaude(attended(repo).with({ CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" }));
  for (const { prompt } of CONVERSATION) await claude.say(prompt);
  const { requests } = await claude.say("ship it", { ...bash("true"), tokens: 180_000 }, { text: "Shipped" });
  assert.equal(claude.model.summarisers.length, 1);
  hasEveryInstruction(textOf(requests[1]));
  includes(textOf(requests[1]), "of the dashboard keeps its legend");
});

for (const command of ["tm:remember", "/thread-mind:remember"]) {
  scenario(`${command} saves a rule word for word with no request, and the next request has it`, async (repo) => {
    const claude = startClaude(repo.seed());
    await claude.say("hi");
    const rule = "pnpm here, never `npm i` (it breaks $PATH)";
    const { requests, events } = await claude.say(`${command} ${rule}`);
    assert.equal(requests.length, 0);
    includes(JSON.stringify(events), "Remembered in api");
    includes(repo.read(".threadmind/threads/app/api.md"), `## Constraints\n\n- ${rule}`);
    includesOnce((await claude.say("add lodash")).first, rule);
  });
}

const UNRECORDED = {
  "THREADMIND_JOURNAL=false": { THREADMIND_JOURNAL: "false" },
  "CLAUDE_CODE_SKIP_PROMPT_HISTORY=1": { CLAUDE_CODE_SKIP_PROMPT_HISTORY: "1" },
};
for (const [name, env] of Object.entries(UNRECORDED)) {
  for (const allowlist of ["0", "1"]) {
    scenario(`${name} keeps no words, with CLAUDE_CODE_MCP_ALLOWLIST_ENV=${allowlist}`, async (repo) => {
      const claude = startClaude(attended(repo.seed()).with({ ...env, CLAUDE_CODE_MCP_ALLOWLIST_ENV: allowlist }));
      includes((await claude.say("never rename okapi")).first, "Never log emails");
      await claude.say("/clear");
      excludes((await claude.say("continue")).first, "okapi");
      await claude.end();
      assert.deepEqual(filesWith(repo, "okapi"), []);
    });
  }
}

scenario("with CLAUDE_CODE_MCP_ALLOWLIST_ENV=1, the variables that aren't set do no harm", async (repo) => {
  const claude = startClaude(attended(repo.seed("--team")).with({ CLAUDE_CODE_MCP_ALLOWLIST_ENV: "1" }));
  const save = { tool: `${TOOL}summary_update`, input: { section: "state", content: "Pager begun" } };
  await claude.say("build the okapi pager", save);
  await claude.say("/clear");
  includes((await claude.say("continue")).first, "» build the okapi pager", "Pager begun");
  assert.deepEqual(filesWith(repo, "${"), []);
  assert.ok(!repo.exists(".git/threadmind/failures.log"));
});

uiScenario("in the terminal, a dialog's answer and a refusal's reason are among the words", async (repo) => {
  const ui = await startTerminal(repo.seed(), { allow: false });
  const options = ["Redis", "Postgres"].map((label) => ({ label, description: `Use ${label}` }));
  const questions = [{ question: "Which queue?", header: "Queue", multiSelect: false, options }];
  await ui.say("add a job queue", { tool: "AskUserQuestion", input: { questions } }, { text: "Queue chosen" });
  await ui.wait("Use Postgres");
  await sleep(500);
  await ui.keys("Down", "Enter");
  await ui.wait("Queue chosen");

  await ui.say("now set it up", bash("touch jobs.db"), { text: "Left alone" });
  await ui.wait("Do you want to proceed?");
  await sleep(500);
  await ui.keys("Up", "Tab");
  await ui.say("the db belongs to ops");
  await ui.wait("Left alone");

  await ui.say("/clear");
  await ui.gone("Left alone");
  await ui.say("where were we?", { text: "At the queue" });
  await ui.wait("At the queue");
  includes(
    textOf(ui.model.main.at(-1)),
    '\n» add a job queue\n» Asked "Which queue?": Postgres\n» now set it up\n' +
      "» Refusing `Bash touch jobs.db`: the db belongs to ops",
  );
  const journal = repo.files(".git/threadmind/journal").map((file) => repo.read(file)).join("\n");
  includesOnce(journal, 'the db belongs to ops"}');

  await ui.say("/thread-mind:remember jobs are idempotent");
  await ui.wait("Remembered in api");
  // Left in the input box, it would become the start of the next rule.
  await sleep(500);
  excludes(ui.screen().split("\n").findLast((line) => line.startsWith("❯")), "remember");
  await ui.say("tm:remember one worker per queue");
  await ui.wait('Remembered in api: "one worker');
  await sleep(500);
  await ui.say("go on then", { text: "Going on" });
  await ui.wait("Going on");
  includes(textOf(ui.model.main.at(-1)), "- jobs are idempotent", "- one worker per queue");
  excludes(repo.read(".threadmind/threads/app/api.md"), "go on then");
});
