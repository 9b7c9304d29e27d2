import assert from "node:assert/strict";
import { startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { excludes, includes, includesOnce, scenario } from "../support/sandbox.ts";
import { asList, numbered, summaryIn } from "../support/saving.ts";

const save = (input) => ({ tool: `${TOOL}summary_update`, input });

/** What Claude Code shows the user of its own accord, as against a hook's raw output. */
function shownIn({ events }) {
  return events.filter(({ type, subtype }) => type === "system" && subtype === "informational")
    .map(({ content }) => content).join("\n");
}

scenario("a careless rewrite of 300 decisions loses none, and a drop reaches the user", async (repo) => {
  const decisions = numbered(300);
  repo.seed().tm("save", `## Decisions\n${asList(decisions)}`);
  const claude = startClaude(repo);

  const careless = await claude.say("Save that", save({ content: "## Decisions\n- Paginate by cursor" }));
  includes(careless.last, "Kept, though the rewrite left them out", "`remove`");
  includesOnce(summaryIn(repo, "api"), ...decisions, "Paginate by cursor");
  excludes(shownIn(careless), "dropped");

  const removal = await claude.say("Take one out", save({ remove: [decisions[7]] }));
  includesOnce(shownIn(removal), `ThreadMind: the agent dropped "${decisions[7]}". To undo: tm:undo`);
  assert.ok(!summaryIn(repo, "api").includes(decisions[7]));
});
