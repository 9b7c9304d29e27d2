import assert from "node:assert/strict";
import { claudeBin, prepareHost, startClaude } from "../support/claude.ts";
import { textOf } from "../support/model.ts";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { filesWith } from "../support/secrets.ts";

const bash = (tokens) => ({ tool: "Bash", input: { command: "true" }, tokens });
const LONG_TURN = [bash(20_000), bash(90_000), { text: "The answer is 42." }, { text: "Saved to memory." }];

/** `claude -p`, as a script runs it. */
async function script(folder, prompt, replies) {
  const { model, host, args } = prepareHost(folder);
  model.queue.push(...replies);
  const { stdout } = await host.command(claudeBin(), ["-p", prompt, ...args], { stdin: "null" }).output();
  return { printed: new TextDecoder().decode(stdout).trim(), requests: model.main.map(textOf) };
}

const projectFiles = (repo) => repo.files().filter((file) => !file.startsWith(".git/")).map((f) => [f, repo.read(f)]);

scenario("`claude -p` has the memory, prints its own answer after a long turn, and changes no file", async (repo) => {
  const before = projectFiles(repo.seed());
  const { printed, requests } = await script(repo, "always count the okapis", LONG_TURN);
  assert.deepEqual([printed, requests.length], ["The answer is 42.", 3]);
  includes(requests[0], "Never log emails");
  excludes(requests[0], "standing rule");
  assert.deepEqual(projectFiles(repo), before);

  const watched = await script(repo.with({ THREADMIND_ATTENDED: "1" }), "count the okapis", LONG_TURN);
  assert.equal(watched.printed, "Saved to memory.");
});

scenario("a script between two of a person's conversations neither takes a hand-off nor leaves one", async (repo) => {
  const person = repo.seed().with({ THREADMIND_ATTENDED: "1" });
  const first = startClaude(person);
  await first.say("build the pager, and dont touch the footer");
  await first.end();

  const write = { tool: "Write", input: { file_path: repo.file("okapis.txt"), content: "3" } };
  const { requests } = await script(repo, "continue, and never skip an okapi", [write, ...LONG_TURN]);
  excludes(requests.join("\n"), "Hand-off", "pager");

  const next = await startClaude(person).say("continue");
  includes(next.first, "## Hand-off", "» build the pager, and dont touch the footer");
  excludes(next.first, "never skip", "Files edited");
});

scenario("a script keeps its own words through its own compaction, and isn't told to save", async (repo) => {
  const folder = repo.seed().with({ CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" });
  const replies = [bash(20_000), bash(180_000), { text: "Three." }];
  const { printed, requests } = await script(folder, "count the okapis, calves too", replies);
  assert.equal(printed, "Three.");
  includes(requests.at(-1), "Nothing to report.", "» count the okapis, calves too");
  excludes(requests.at(-1), "Save first");
});

scenario("THREADMIND_DISABLE makes every hook do nothing, even with a filtered environment", async (repo) => {
  repo.seed();
  const records = () => repo.files(".git/threadmind").map((file) => [file, repo.read(file)]);
  const before = records();
  const env = { THREADMIND_DISABLE: "1", THREADMIND_ATTENDED: "1", CLAUDE_CODE_MCP_ALLOWLIST_ENV: "1" };
  const { printed, requests } = await script(repo.with(env), "never count okapis", LONG_TURN);
  assert.equal(printed, "The answer is 42.");
  excludes(requests.join("\n"), "Never log emails");
  assert.deepEqual([records(), filesWith(repo, "okapis")], [before, []]);
});
