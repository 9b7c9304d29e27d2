import assert from "node:assert/strict";
import { attended, startClaude } from "../support/claude.ts";
import { textOf, TOOL } from "../support/model.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { filesWith, TOKEN } from "../support/secrets.ts";

const FILES = Array.from({ length: 12 }, (_, i) => `src/part_${i}.ts`);
const bash = (command) => ({ tool: "Bash", input: { command } });
const KEPT = ["Never log emails", '"Build the pager for Okapi"', ...FILES, "`sh run_tests.sh` failed"];

/** An agent that edits, tests and never saves. */
async function work(claude, repo) {
  repo.write("run_tests.sh", "exit 1");
  const writes = FILES.map((name) => ({ tool: "Write", input: { file_path: repo.file(name), content: "x" } }));
  await claude.say("Build the pager for Okapi", ...writes, bash("sh run_tests.sh"));
  await claude.say(
    "The staging host is called wombat-7",
    ...["a", "b", "c", "d", "e"].map((word) => bash(`echo ${word}`)),
  );
  await claude.say("Now add the footer");
}

scenario("five compactions that keep nothing lose no rule, request, file, test or subagent", async (repo) => {
  const claude = startClaude(attended(repo.seed()));
  await work(claude, repo);
  const subagent = Promise.withResolvers();
  claude.model.intercept = (request) =>
    textOf(request.messages[0]).includes("SUBTASK") && !textOf(request).includes("Delegate") && subagent.promise;
  repo.sandbox.cleanups.push(() => (subagent.resolve({ text: "done" }), claude.kill()));
  const input = {
    description: "audit links",
    prompt: "SUBTASK",
    subagent_type: "general-purpose",
    run_in_background: true,
  };
  await claude.say("Delegate", { tool: "Agent", input });

  for (let i = 1; i <= 5; i++) {
    claude.model.summary = i === 1 ? "The quota is 17 per marmoset." : "Nothing to report.";
    await claude.say(`Request ${i}`);
    includes(
      JSON.stringify((await claude.say("/compact")).events),
      "restored thread api (2 decisions, 1 constraint) and a hand-off",
    );
    const { first } = await claude.say("Go on");
    includes(first, ...KEPT, `Latest request: "Request ${i}"`);
    assert.match(first, /Still running: subagent \w+ \(audit links\)/);
  }
  const find = (query) => ({ tool: `${TOOL}memory_search`, input: { query } });
  const { first, last } = await claude.say("Look it up", find("marmoset quota"), find("staging host"));
  excludes(first, "17 per");
  includes(first, "» The staging host is called wombat-7");
  includes(last.slice(last.indexOf("Look it up")), "The quota is 17 per marmoset.", "called wombat-7");
});

scenario(
  "the hand-off survives /clear and a kill, skips a running conversation, and a save leaves only the words",
  async (repo) => {
    const claude = startClaude(attended(repo.seed()));
    await work(claude, repo);
    const bystander = startClaude(attended(repo));
    excludes((await bystander.say("Hello")).first, "Hand-off", "Okapi");
    await claude.say("/clear");
    const edit = { tool: "Write", input: { file_path: repo.file("footer.ts"), content: "x" } };
    includes((await claude.say("Finish it", edit)).first, ...KEPT, 'Latest request: "Now add the footer"');
    await claude.kill();

    const next = startClaude(attended(repo));
    const save = { tool: `${TOOL}summary_update`, input: { section: "state", content: "Footer done" } };
    includes((await next.say("Hello", save)).first, ...KEPT, "footer.ts", 'Latest request: "Finish it"');
    await next.say("/clear");
    excludes((await next.say("Hello")).first, "Hand-off");
    await next.end();
    const last = startClaude(attended(repo));
    excludes((await last.say("Hello")).first, "Hand-off");
    includes((await last.say("where were we?")).first, "» Build the pager for Okapi", "» The staging host is called");
  },
);

scenario("a token in a prompt, a command, an answer, a summary or a save is in no file and no output", async (repo) => {
  const claude = startClaude(attended(repo.seed()));
  const save = { tool: `${TOOL}summary_update`, input: { section: "state", content: `Deploy with ${TOKEN}` } };
  const edit = { tool: "Write", input: { file_path: repo.file("a.ts"), content: "x" } };
  const { last } = await claude.say(`Use ${TOKEN}`, save, bash(`GH_TOKEN=${TOKEN} true`), edit, {
    text: `Used ${TOKEN}`,
  });
  includes(last, "A secret in the text was masked");
  claude.model.summary = `The token is ${TOKEN}`;
  await claude.say("/compact");
  await claude.say("/clear");
  const { first } = await claude.say("Hello");
  includes(first, '"Use [secret]"', "`GH_TOKEN=[secret] true` passed", "Deploy with [secret]");
  excludes(first, TOKEN);
  includes(repo.tm("search", "token"), "The token is [secret]");
  assert.deepEqual(filesWith(repo, TOKEN), []);
});

scenario("with the journal off there is no journal, archive or hand-off", async (repo) => {
  const pluginConfigs = { "thread-mind@inline": { options: { journal: false } } };
  const claude = startClaude(attended(repo.seed()), { args: ["--settings", JSON.stringify({ pluginConfigs })] });
  await work(claude, repo);
  claude.model.summary = "About Okapi";
  await claude.say("/compact");
  excludes((await claude.say("Go on")).first, "Hand-off");
  await claude.end();
  assert.deepEqual([filesWith(repo, "Okapi"), repo.files(".git/threadmind").filter((f) => /journal|archive/.test(f))], [
    [],
    [],
  ]);
});
