import { assertClean, branchWith, mergeBranch, project } from "../support/branches.ts";
import { startClaude } from "../support/claude.ts";
import { excludes, includesOnce, scenario } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";

scenario("a teammate's squash-merged decision is in the first request of a fresh clone", async (repo) => {
  branchWith(project(repo, "--team"), "login", "## Decisions\n- Sign in by emailed link\n## State\n- Half done");
  mergeBranch(repo, "login");
  const clone = cloneOf(repo, "bo");
  const { first } = await startClaude(clone).say("Hello");
  includesOnce(first, "Sign in by emailed link");
  excludes(first, "Half done");
  assertClean(clone);
});
