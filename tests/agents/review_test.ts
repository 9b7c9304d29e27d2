import { startClaude } from "../support/claude.ts";
import { TOOL } from "../support/model.ts";
import { includes, scenario } from "../support/sandbox.ts";

scenario("/thread-mind:review has the agent fetch the list, and tells it only to propose", async (repo) => {
  repo.seed().tm("save", "-s", "constraints", "Always log emails");
  const { requests, last } = await startClaude(repo)
    .say("/thread-mind:review", { tool: `${TOOL}memory_search`, input: { review: true } });
  includes(JSON.stringify(requests[0].messages), "memory_search with `review: true`", "Change nothing until");
  includes(last, "1. May contradict: one denies what the other says", "Always log emails");
});
