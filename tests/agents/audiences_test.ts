import assert from "node:assert/strict";
import { project } from "../support/branches.ts";
import { attended, startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { CODEX, connected, GEMINI } from "../support/other_agents.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { uiScenario } from "../support/terminal_ui.ts";

const ITEMS = [
  { kind: "decision", text: "Page by cursor", findBy: "rows are missing" },
  { kind: "rule", text: "Leave the tests alone", for: "task" },
  { kind: "rule", text: "No tests on my laptop", for: "me" },
  { kind: "rule", text: "Answer me in German", for: "me-everywhere" },
];
const TEXTS = ITEMS.map(({ text }) => text);
const WRONG = [...ITEMS, { kind: "decision", text: "Freeze the schema", until: "Friday" }];
const SHOWN = 'saved for you in every project: "Answer me in German"';

async function savesForAll(repo, turn) {
  includes((await turn({ items: WRONG })).last, "Item 5 (", "YYYY-MM-DD");
  excludes(repo.tm("context"), ...TEXTS);
  const saved = await turn({ items: ITEMS });
  includes(saved.last, "Saved to pager: 2 items added.");
  includesOnce(repo.tm("context"), ...TEXTS);
  const careless = [
    { items: { kind: "rule", text: "Careless 0" } },
    { kind: "rule", text: "Careless 1" },
    { items: [{ kind: "Constraints", text: "Careless 2", for: "", until: "", paths: "" }] },
  ];
  for (const [i, input] of careless.entries()) {
    await turn(input);
    includes(repo.tm("context"), `Careless ${i}`);
  }
  excludes(repo.files(".threadmind").map((file) => repo.read(file)).join(), ...TEXTS.slice(2));
  return saved;
}

function aboveRepository(repo) {
  project(repo).tm("save", "-s", "constraints", "Never log emails");
  repo.tm("save", "-s", "constraints", "--for", "me-everywhere", TEXTS[3]);
  const above = repo.at("../work");
  Deno.renameSync(repo.path, above.file("api"));
  return above;
}

scenario("in Claude Code, one call saves for every audience or for none", async (repo) => {
  project(repo).git("switch", "-qc", "pager");
  const claude = startClaude(attended(repo));
  const { events } = await savesForAll(repo, (input) => claude.say("Save", { tool: `${TOOL}memory_save`, input }));
  includesOnce(events.filter(({ subtype }) => subtype === "informational").map(({ content }) => content).join(), SHOWN);
  await claude.say("/clear");
  includes((await claude.say("Hello")).first, ...TEXTS);
});

scenario("Claude Code, above a repository, gets the user's rules and then the repository's", async (repo) => {
  const above = aboveRepository(repo);
  const claude = startClaude(above);
  const read = { tool: "Read", input: { file_path: above.file("api/README.md") } };
  const { first, last } = await claude.say("Hello", read, { tool: `${TOOL}memory_save`, input: { items: [ITEMS[3]] } });
  includesOnce(first, TEXTS[3]);
  includesOnce(last, "Never log emails", "no one attends");
  await claude.say("/compact");
  includes((await claude.say("Again", read)).last, TEXTS[3], "Never log emails");
});

for (const agent of [CODEX, GEMINI]) {
  const save = (input) => agent.ours("memory_save", input);

  uiScenario(`in ${agent.name}, one call saves for every audience or for none`, async (repo) => {
    project(repo).git("switch", "-qc", "pager");
    const ui = await connected(agent, repo).open();
    await savesForAll(repo, async (input) => {
      const result = await ui.turn("Save", save(input));
      if (input.items === ITEMS) await ui.wait("saved for you in every project");
      return result;
    });
  });

  uiScenario(
    `${agent.name}, above a repository, gets the user's rules and then the repository's, once`,
    async (repo) => {
      const above = aboveRepository(repo);
      const { open, run } = connected(agent, above);
      const ui = await open();
      const read = agent.read(above.file("api/README.md"));
      includesOnce((await ui.turn("Hello", read)).first, TEXTS[3]);
      includesOnce((await ui.turn("Again", read)).last, TEXTS[3], "Never log emails");

      const script = await run(agent === CODEX ? ["--skip-git-repo-check", "Hello"] : "Hello", [
        save({ items: [ITEMS[3]] }),
      ]);
      includes(script.last, "no one attends");
    },
  );
}

uiScenario("a subagent of Gemini CLI can't save for everywhere, and its parent then can", async (repo) => {
  const ui = await connected(GEMINI, project(repo)).open();
  const save = GEMINI.ours("memory_save", { items: [ITEMS[3]] });
  const delegate = { tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Save it" } };
  const { requests } = await ui.turn(
    "Delegate",
    delegate,
    save,
    { tool: "complete_task", input: { result: { response: "No" } } },
    save,
  );
  includes(JSON.stringify(requests[2]), "A subagent can't");
  assert.match(JSON.stringify(requests.at(-1)), /Saved to the user's own memory/);
});
