import assert from "node:assert/strict";
import { includes, scenario } from "../support/sandbox.ts";

scenario("every command has help with an example", (repo) => {
  const names = [...repo.tm("--help").matchAll(/^ {2}([a-z-]+) /gm)].map(([, name]) => name).filter((n) =>
    !/^-|help/.test(n)
  );
  assert.ok(names.includes("restore"));
  for (const name of names) includes(repo.tm(name, "--help"), `Example:\n  threadmind ${name}`);
});

scenario("misuse exits 2, a failure exits 1 with the next command, and neither makes a file", (repo) => {
  includes(repo.fails(2, "tre"), "Did you mean tree?");
  includes(repo.fails(2, "save", "--section", "nope", "x"), "Allowed choices");
  includes(repo.fails(2, "abandon"), "missing required argument");
  assert.equal(repo.fails(1, "tree"), "There is no ThreadMind project here. Start one with `threadmind init`.");
  assert.deepEqual([repo.exists(".threadmind"), repo.exists(".git/threadmind")], [false, false]);
  repo.tm("init");
  includes(repo.fails(1, "init"), "already a project");
});

scenario("the commands save, close, merge and draw", async (repo) => {
  repo.seed();
  assert.equal((await repo.pipe("\ufeff* 007\r\n* two\r\n", "save", "-s", "constraints", "-")).code, 0);
  includes(repo.tm("done", "shipped"), "Marked api done.", "only if it is merged");
  repo.tm("merge");
  repo.tm("abandon", "--thread", "ui", "no", "designer");
  includes(
    JSON.parse(repo.tm("context", "--json")).text,
    "- Done: shipped (thread api)\n",
    "- 007\n- two\n",
    "- ui: no designer",
  );
  assert.equal(
    repo.tm("tree", "--mermaid"),
    '```mermaid\nflowchart TD\n  t0["App"]\n  t0 --> t1["UI (abandoned)"]\n  t0 --> t2["API (done)"]\n```',
  );
});

scenario("history keeps what a write replaces, even a hand edit, and restore brings it back", (repo) => {
  repo.seed().write(".threadmind/threads/app/api.md", "- By hand\n", { append: true });
  repo.tm("save", "## Decisions\n- Oops");
  const { versions } = JSON.parse(repo.tm("history", "--json"));
  assert.deepEqual(versions.map(({ added }) => added), [[], ["REST, not GraphQL"], ["By hand"], ["Oops"]]);
  includes(repo.tm("history", "api", "3"), "- By hand");
  includes(repo.tm("restore"), "Restored api to version 3.");
  includes(repo.tm("context"), "- REST, not GraphQL\n- By hand\n");
});
