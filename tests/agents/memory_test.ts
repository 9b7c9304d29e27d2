import assert from "node:assert/strict";
import { claudeBin, PLUGIN, prepareHost, startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { excludes, includes, ROOT, scenario } from "../support/sandbox.ts";

const save = (input) => ({ tool: `${TOOL}summary_update`, input });
const switchTo = (threadId) => ({ tool: `${TOOL}thread_switch`, input: { threadId } });

scenario(
  "a saved decision is in the first request after /clear, after a compaction and in a new conversation",
  async (repo) => {
    const claude = startClaude(repo.seed());
    const inherited = ["## Thread: API (active)", "REST, not GraphQL", "Use SQLite", "Never log emails"];
    const opening = await claude.say("Remember it", save({ section: "decisions", content: "Paginate by cursor" }));
    includes(opening.first, ...inherited);
    excludes(opening.first, "Buttons are blue", "Root state");
    includes(opening.last, "Saved to api: 1 item added.");

    const check = ({ first }) => {
      includes(first, ...inherited, "- Paginate by cursor");
      excludes(first, "Buttons are blue", "Root state", "Saved to api");
    };
    await claude.say("/clear");
    check(await claude.say("Go on"));
    await claude.say("And on", save({ section: "constraints", content: "Saved mid-turn" }));
    await claude.say("More");
    await claude.say("/compact");
    const compacted = await claude.say("After");
    includes(compacted.first, ...inherited, "- Paginate by cursor", "- Saved mid-turn");
    excludes(compacted.first, "Buttons are blue");
    await claude.end();
    check(await startClaude(repo).say("Hello"));
  },
);

scenario("two conversations keep their own threads, compacting and clearing in turn", async (repo) => {
  const [one, two] = [startClaude(repo.seed()), startClaude(repo)];
  await one.say("Hello");
  await two.say("Work on the UI", switchTo("ui"));
  for (const command of ["/compact", "/clear", "/clear"]) {
    await one.say(command);
    await two.say(command);
    const [first, second] = [(await one.say("Next")).first, (await two.say("Next")).first];
    includes(first, "## Thread: API (active)");
    excludes(first, "Buttons are blue");
    includes(second, "## Thread: UI (active)");
    if (command === "/clear") excludes(second, "REST, not GraphQL");
  }
  await one.say("Save", save({ section: "state", content: "From one" }));
  includes(repo.read(".threadmind/threads/app/api.md"), "- From one");
});

scenario("with no project nothing is injected and no file appears, until the agent starts one", async (repo) => {
  const claude = startClaude(repo);
  const turns = [await claude.say("Hello")];
  await claude.say("/clear");
  turns.push(await claude.say("Again"));
  for (const { first } of turns) excludes(first, "## Thread:", "hook additional context", "hook success");
  assert.deepEqual(repo.files().filter((file) => /threadmind/i.test(file) || !file.startsWith(".git/")), ["README.md"]);

  const create = { tool: `${TOOL}project_create`, input: { title: "Fresh" } };
  await claude.say("Start", create, save({ section: "constraints", content: "Tabs only" }));
  await claude.say("/clear");
  includes((await claude.say("Hello")).first, "## Thread: Fresh (active)", "- Tabs only");
});

scenario("the mod passes its own tests", (repo) => {
  const { code, out, err } = prepareHost(repo).host.exec(claudeBin(), "plugin", "test", PLUGIN);
  assert.equal(code, 0, out + err);
});

scenario("the plugin and the marketplace pass strict validation", (repo) => {
  const { host } = prepareHost(repo);
  for (const path of [PLUGIN, ROOT]) {
    const { code, out, err } = host.exec(claudeBin(), "plugin", "validate", "--strict", path);
    assert.equal(code, 0, out + err);
  }
});
