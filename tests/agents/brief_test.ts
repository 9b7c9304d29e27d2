import assert from "node:assert/strict";
import { pluginWith, startClaude } from "../support/claude.ts";
import { textOf } from "../support/model.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";

const SETUPS = {
  "with a project": (repo) => ({ folder: repo.seed() }),
  "with no project": (repo) => ({ folder: repo }),
  "with the executable missing": (repo) => ({ folder: repo.with({ PATH: "/usr/bin:/bin" }) }),
  "with a project and no mod": (repo) => ({
    folder: repo.seed(),
    plugin: pluginWith(repo, ({ hooks }) => ({ hooks })),
  }),
  "with no project and no mod": (repo) => ({ folder: repo, plugin: pluginWith(repo, ({ hooks }) => ({ hooks })) }),
};

for (const [name, arrange] of Object.entries(SETUPS)) {
  scenario(`${name}, a manual and an automatic compaction each get the brief once`, async (repo) => {
    const brief = repo.tm("brief");
    assert.ok(brief.length > 500 && brief.length <= 1_500);
    const { folder, plugin } = arrange(repo);
    const claude = startClaude(folder.with({ CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" }), { plugin });
    await claude.say("One");
    await claude.say("Two");
    await claude.say("/compact keep the numbers");
    const { first } = await claude.say("Three");
    if (!plugin) excludes(first, brief.slice(0, 60));
    const { last } = await claude.say("Four", { tool: "Bash", input: { command: "true" }, tokens: 180_000 });
    if (!plugin) excludes(last, brief.slice(0, 60));

    const asked = claude.model.summarisers.map((request) => textOf(request).split("Additional Instructions:").at(-1));
    assert.deepEqual(asked.map((text) => text.split(brief).length - 1), [1, 1]);
    includes(asked[0], `keep the numbers\n\n${brief}`);
  });
}
