import assert from "node:assert/strict";
import * as fc from "fast-check";
import { anyText, holds } from "../../../tests/support/arbitrary.ts";
import { freshWork } from "../work.ts";
import { noHandoff } from "./handoff.ts";
import { renderHandoff } from "./render.ts";
import { isTestCommand, withTrueResult } from "./commands.ts";
import { trailOf } from "./trail.ts";

const text = fc.tuple(anyText, fc.nat(60)).map(([text, times]) => text.repeat(times));
const entry = fc.record({
  kind: fc.constantFrom("prompt", "command", "answer"),
  text,
  at: fc.nat(50),
  result: fc.constant("failed"),
});
const work = fc.record({
  journal: fc.array(entry, { maxLength: 30, size: "max" }),
  at: fc.nat(50),
  tasks: fc.array(fc.record({ task: fc.nat(20).map(String), text }), { maxLength: 8 }),
  edited: fc.nat(200).map((count) => Array.from({ length: count }, (_, i) => `src/file_${i}.ts`)),
  isOwn: fc.boolean(),
});

holds(
  "a hand-off is at most 2,500 characters, and has the last test",
  [fc.array(work, { minLength: 1, maxLength: 4 })],
  (works) => {
    works.at(-1).journal.push({ kind: "command", text: "npm test", result: "passed", at: 99 });
    const words = works.flatMap(({ journal }, i) =>
      journal.map(({ at, text }) => ({ at, text: `never ${text}`, conversation: i }))
    );
    const unsaved = works.map((work) => ({ ...work, trail: () => trailOf(work.journal, freshWork("app/t", 0)) }));
    const handoff = renderHandoff({ ...noHandoff(), works: unsaved, words }, {
      nextStepAt: 5,
      hasRule: () => false,
    });
    assert.ok(handoff.length <= 2_500 && handoff.includes("`npm test` passed"), handoff);
  },
  60,
);

Deno.test("a command that runs tests is told from one that only mentions them", () => {
  const yes = [
    "npm test",
    "cd api && pytest -q",
    "deno task test x",
    "npm run test:unit",
    "./run_tests.sh",
    "node --test",
    "npx vitest run | tail",
  ];
  const no = [
    "ls tests",
    "git commit -m 'add test'",
    "cat test/a.ts",
    "test -f x",
    "npm install jest",
    "curl x/latest",
  ];
  assert.deepEqual([...yes, ...no].filter(isTestCommand), yes);
});

Deno.test("a result is unknown where the shell reports another command's", () => {
  const unknown = ["npm test | tail", "npm test 2>&1 |& tee log", "ls | wc", "npm test; echo done", "pytest || true"];
  const known = [
    "npm test 2>&1",
    "cd api; npm test",
    "yes | pytest",
    "npm test && npm run lint",
    "pytest -k 'a|b;c'",
    "set -o pipefail; npm test | tail",
    "npm test \\\n  --silent",
  ];
  const isUnknown = (text) => withTrueResult({ text, result: "passed" }).result === "result unknown";
  assert.deepEqual([...unknown, ...known].filter(isUnknown), unknown);
});

Deno.test("commands that only read give way to those that did something", () => {
  const lastCommands = (...texts) => {
    const journal = texts.map((text, at) => ({ kind: "command", text, at, result: "failed" }));
    const work = { at: 9, tasks: [], edited: [], trail: () => trailOf(journal, freshWork("app/t", 0)) };
    const handoff = renderHandoff({ ...noHandoff(), works: [work] }, { hasRule: () => false });
    return [.../Last commands: .*/.exec(handoff)[0].matchAll(/`(.*?)`/g)].map(([, text]) => text);
  };
  const reads = ["sed -n '1,80p' db.ts", "rg -n 'up|down' src", "cd api && git diff | head", "cat a.ts", "ls"];
  assert.deepEqual(lastCommands("make migrate", "make seed", ...reads), ["make migrate", "make seed", "ls"]);
  assert.deepEqual(lastCommands(...reads), reads.slice(-3));
  const changes = ["sed -i s/a/b/ db.ts", "cat db.sql | psql", "git commit -m 'ls'"];
  assert.deepEqual(lastCommands("make", ...changes, ...reads), changes);
});
