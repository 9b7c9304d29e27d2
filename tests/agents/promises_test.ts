// An upgrade replaces only the executable: the released plugin and hook settings must work with it as they are.
import assert from "node:assert/strict";
import { startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { eachReleaseScenario, released, releasedFile } from "../support/released.ts";
import { excludes, includes } from "../support/sandbox.ts";

const INHERITED = ["REST, not GraphQL", "Use SQLite", "Never log emails"];

/** Each installs in a repository, and returns the plugin to load and the prefix of the tools' names. */
const INSTALLATIONS = {
  "the released plugin": (repo) => ({ plugin: releasedFile(repo, "plugin"), prefix: TOOL }),
  "the released hook settings": (repo) => {
    const page = repo.read(releasedFile(repo, "docs/without-the-plugin.md"));
    const [servers, settings] = [...page.matchAll(/```json\n([^`]+)```/g)].map((match) => match[1]);
    repo.write(".mcp.json", servers);
    repo.write(".claude/settings.json", settings);
    return { plugin: null, prefix: "mcp__thread-mind__" };
  },
};

for (const [installation, install] of Object.entries(INSTALLATIONS)) {
  const prepare = (repo) => {
    released(repo).seed();
    const { plugin, prefix } = install(repo);
    return {
      start: () => startClaude(repo.with({ THREADMIND_ATTENDED: "1" }), { plugin }),
      save: (content) => ({ tool: `${prefix}summary_update`, input: { section: "decisions", content } }),
    };
  };

  eachReleaseScenario(
    `with ${installation}, the memory is there at the start, after /clear and /compact`,
    async (repo) => {
      const { start, save } = prepare(repo);
      const claude = start();
      const { first } = await claude.say("Hello", save("Paginate by cursor"));
      includes(first, ...INHERITED);
      excludes(first, "Buttons are blue");
      includes(repo.read(".threadmind/threads/app/api.md"), "Paginate by cursor");

      await claude.say("/clear");
      includes((await claude.say("Hello again")).first, ...INHERITED, "Paginate by cursor");
      await claude.say("Note that down", save("Errors are JSON"));
      await claude.say("Thanks");
      claude.model.summary = "The quota is 17 per marmoset.";
      await claude.say("/compact");
      includes((await claude.say("Go on")).first, ...INHERITED, "Paginate by cursor", "Errors are JSON");
      includes(repo.tm("search", "marmoset"), "The quota is 17");
      assert.ok(!repo.exists(".git/threadmind/failures.log"));
    },
  );

  eachReleaseScenario(`with ${installation}, unsaved work brings one reminder, and a save ends it`, async (repo) => {
    const { start, save } = prepare(repo);
    const claude = start();
    const turn = (tokens) => claude.say("Go on", { text: "ok", tokens });
    await turn(20_000);
    assert.equal((await turn(65_000)).requests.length, 1);
    const reminded = await turn(72_000);
    assert.equal(reminded.requests.length, 2);
    includes(reminded.last.slice(reminded.first.length), "52k", "memory_save");
    assert.equal((await turn(100_000)).requests.length, 1);
    await claude.say("Save", save("Paginate by cursor"));
    assert.equal((await turn(130_000)).requests.length, 1);
  });

  eachReleaseScenario(`with ${installation}, unsaved work is handed off after /clear and an exit`, async (repo) => {
    const { start } = prepare(repo);
    const claude = start();
    const write = (name) => ({ tool: "Write", input: { file_path: repo.file(name), content: "x" } });
    repo.write("run_tests.sh", "exit 1");
    const test = { tool: "Bash", input: { command: "sh run_tests.sh" } };
    await claude.say("Build the pager for Okapi", write("pager.ts"), test);
    await claude.say("/clear");
    const { first } = await claude.say("Now add the footer to the pager", write("footer.ts"));
    includes(first, "Build the pager for Okapi", "pager.ts");
    assert.match(first, /run_tests\.sh.*fail|fail.*run_tests\.sh/i);
    await claude.end();

    includes((await start().say("Hello")).first, "Now add the footer to the pager", "footer.ts");
  });
}
