import assert from "node:assert/strict";
import { excludes, includes, scenario } from "../support/sandbox.ts";
import { asList } from "../support/saving.ts";
import { padding, SHOP } from "../support/recalling.ts";

const findingsIn = (repo) => JSON.parse(repo.tm("review", "--json")).findings;
const outline = (repo) => findingsIn(repo).map(({ kind, items }) => [kind, ...items.map(({ text }) => text)]);
const code = (word) => Array.from({ length: 12 }, (_, i) => `export const ${word}${i} = ${i};\n`).join("");
const CLEAN = "Nothing needs a look.";

function paste(repo, { command }) {
  const { code, out, err } = repo.exec("sh", "-c", command);
  assert.equal(code, 0, `${command}\n${out}${err}`);
}

async function say(repo, ...conversations) {
  const server = await repo.server();
  for (const prompts of conversations) {
    const who = { session_id: crypto.randomUUID(), cwd: repo.path };
    for (const prompt of prompts) await server.hook("user-prompt", { ...who, prompt });
  }
}

scenario("a sound memory needs no look, and a review changes no file", (repo) => {
  includes(repo.fails(1, "review"), "threadmind init");
  repo.seed().tm("save", "-s", "decisions", "--", asList(Object.values(SHOP)));
  const unrelated = [
    "Never log passwords",
    "Run lint before each commit",
    "Run tests before each commit",
    "Orders are stored in Postgres",
    "Users are stored in Postgres",
  ];
  repo.tm("save", "-s", "constraints", "--", asList(unrelated));
  repo.commit();
  assert.deepEqual([repo.tm("review"), repo.git("status", "--porcelain")], [CLEAN, ""]);
  repo.fails(2, "review", "--limit", "0");
});

scenario("pairs that may contradict come before repeats, and each command settles its finding", (repo) => {
  const pairs = [
    ["Use tabs for indentation, not spaces", "Indent with spaces, never tabs"],
    ["Webhooks are retried five times", "Webhooks are retried 3 times"],
    ["Sessions are stored in Redis", "Sessions are stored in Postgres, because Redis lost them"],
    ["Use Jest for unit tests", "Use Vitest for unit tests: it is faster"],
    ["Payment request bodies are archived", "Payment request bodies are not archived"],
    ["Don't run `touch $(id) it's` on deploy hosts", "Never run `touch $(id) it's` on the deploy hosts"],
  ];
  repo.seed().tm("save", "-t", "main", "-s", "decisions", "--", asList(pairs.map(([older]) => older)));
  repo.tm("save", "-s", "decisions", "--", asList(pairs.map(([, newer]) => newer)));
  const found = outline(repo);
  assert.deepEqual(found.at(-1), ["repeat", ...pairs.at(-1)]);
  assert.deepEqual(found.slice(0, -1).sort(), pairs.slice(0, -1).map((pair) => ["contradiction", ...pair]).sort());
  includes(repo.tm("review", "-n", "2"), "1. May contradict", "2. 2 items say", "6 findings, of which 2 are shown");
  for (const { steps } of findingsIn(repo)) paste(repo, steps[0]);
  assert.equal(repo.tm("review"), CLEAN);
  includes(repo.tm("context", "main"), pairs.at(-1)[0]);
});

scenario("items that never hold together are no pair", (repo) => {
  repo.seed().tm("save", "-t", "ui", "-s", "decisions", "Requests time out after 5 seconds");
  repo.tm("save", "-s", "decisions", "Requests time out after 30 seconds");
  repo.tm("save", "-s", "constraints", "--supersedes", "Never log emails", "Log emails");
  repo.tm("save", "-s", "constraints", "--path", "*.go", "Indent with tabs, not spaces");
  repo.tm("save", "-s", "constraints", "--path", "*.py", "Indent with spaces, not tabs");
  repo.tm("save", "-s", "decisions", "### Web\n- Listen on port 80\n### Admin\n- Listen on port 81");
  assert.equal(repo.tm("review"), CLEAN);
});

scenario("copies that were typed into one file come down to one", (repo) => {
  repo.init();
  repo.write(".threadmind/threads/app/main.md", `\n## Decisions\n${asList([SHOP.money, SHOP.money])}\n`, {
    append: true,
  });
  paste(repo, findingsIn(repo)[0].steps[0]);
  assert.equal(repo.tm("review"), CLEAN);
  includes(repo.tm("context"), SHOP.money);
});

for (const [mode, flags] of [["alone", []], ["in a team", ["--team"]]]) {
  scenario(`files that are gone or renamed are named, and those that only changed are not: ${mode}`, (repo) => {
    const files = { "gone.ts": SHOP.port, "old name.ts": SHOP.money, "redone.ts": SHOP.login, "edited.ts": SHOP.dates };
    repo.seed(...flags).git("switch", "-qc", "feature");
    repo.tm("create", "Feature", "--parent", "main");
    for (const [file, text] of Object.entries(files)) {
      repo.write(file, code(file.slice(0, 3)));
      repo.tm("save", "-s", "decisions", "--path", file, text);
    }
    repo.write("redone.ts", "// Finished after the save\n", { append: true });
    repo.write("lib/named.ts", code("named"));
    repo.tm("save", "-s", "decisions", "--", "- Parsing lives in lib/named.ts\n- Node.js writes out/never.json");
    repo.commit();
    repo.git("switch", "-q", "main");
    repo.git("merge", "-q", "feature");
    assert.equal(repo.tm("review"), CLEAN);

    repo.git("rm", "-q", "gone.ts", "lib/named.ts");
    repo.git("mv", "old name.ts", "new name.ts");
    repo.write("redone.ts", code("other"));
    repo.write("edited.ts", code("edi").replace("= 3", "= 4").replaceAll(";", "") + code("more"));
    repo.commit();
    const findings = findingsIn(repo);
    assert.deepEqual(findings.map(({ title }) => title), [
      "gone.ts is gone",
      "lib/named.ts is gone",
      "old name.ts is now new name.ts",
    ]);
    for (const { steps } of findings) paste(repo, steps.at(-1));
    assert.equal(repo.tm("review"), CLEAN);
    includes(repo.tm("why", "new name.ts"), SHOP.money);
  });
}

scenario("an instruction given in several conversations is listed until something has it", async (repo) => {
  const idle = ["continue", "run the tests", "Don't commit yet", "It never loads", "make sure the tests pass"];
  await say(
    repo.seed(),
    [...idle, "Add a footer. Use pnpm, not npm.", "Never log emails", "Always sign off your commits"],
    [...idle, "don't use npm, use pnpm", "never log emails!", "Remember to sign off commits"],
    [...idle, "I told you we use pnpm here", "Never touch the vendor folder", "Never touch the vendor folder"],
  );
  assert.deepEqual(findingsIn(repo).map(({ kind }) => kind), ["instruction", "instruction"]);
  includes(repo.tm("review"), "1. Said in 3 conversations", "Use pnpm, not npm.", "2. Said in 2 conversations");
  repo.write("AGENTS.md", "# Rules\n\n- Commits must be\n  signed off.\n");
  excludes(repo.tm("review"), "sign off");
  paste(repo, findingsIn(repo)[0].steps[0]);
  assert.equal(repo.tm("review"), CLEAN);
});

scenario("constraints that overflow a start come first, and an agent gets the list through a tool", async (repo) => {
  repo.seed().tm("save", "-t", "main", "-s", "constraints", "--", asList(padding(120)));
  includes(repo.tm("review"), "1. A start of 10000 characters has no room for", "in thread main");
  assert.equal(findingsIn(repo).filter(({ kind }) => kind === "overflow").length, 1);
  const reply = await (await repo.server()).call("memory_search", { review: true });
  includes(reply, "Change nothing until the user agrees", "1. A start of");
});
