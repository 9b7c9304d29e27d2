import { startClaude } from "../support/claude.ts";
import { excludes, includesOnce, scenario } from "../support/sandbox.ts";
import { cloneOf } from "../support/team.ts";

const RULE = "Audit trails must name the recipient";
const AT_THE_START = ["Never log emails", "Use SQLite", "REST, not GraphQL"];
const bash = (command) => ({ tool: "Bash", input: { command } });

/** A request holds the whole conversation, so whatever was told again is in it twice. */
async function isNotToldAgain(claude) {
  await claude.say("Go on", bash("true"));
  includesOnce((await claude.say("Thanks")).last, RULE, ...AT_THE_START);
}

scenario("a rule that the agent's `git pull` brings reaches it in the same turn, once", async (repo) => {
  const teammate = cloneOf(repo.seed(), "bo");
  repo.git("remote", "add", "origin", teammate.path);
  const claude = startClaude(repo);
  await claude.say("Hello");
  teammate.tm("save", "-t", "main", "-s", "constraints", RULE);
  teammate.commit();

  const { first, last } = await claude.say("Go on", bash("git pull -q origin main"));
  includesOnce(repo.read(".threadmind/threads/app/main.md"), RULE);
  excludes(first, RULE);
  includesOnce(last, RULE);
  await isNotToldAgain(claude);
});

scenario("a rule saved in a terminal reaches a running conversation with the next prompt, once", async (repo) => {
  const claude = startClaude(repo.seed());
  await claude.say("Hello");
  repo.tm("save", "-t", "main", "-s", "constraints", RULE);

  includesOnce((await claude.say("Go on")).first, RULE);
  await isNotToldAgain(claude);
});
