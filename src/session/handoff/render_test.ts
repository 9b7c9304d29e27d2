import assert from "node:assert/strict";
import * as fc from "fast-check";
import { anyText, holds } from "../../../tests/support/arbitrary.ts";
import { renderHandoff } from "./render.ts";
import { extend, isTestCommand, NO_TRAIL } from "./trail.ts";

const text = fc.tuple(anyText, fc.nat(60)).map(([text, times]) => text.repeat(times));
const event = fc.record({
  kind: fc.constantFrom("prompt", "command", "task", "answer"),
  text,
  task: fc.nat(20).map(String),
  result: fc.constant("failed"),
});
const work = fc.record({
  trail: fc.array(event, { maxLength: 30, size: "max" }).map((events) =>
    events.reduce((trail, each, i) => extend(trail, each, i), NO_TRAIL)
  ),
  edited: fc.nat(200).map((count) => Array.from({ length: count }, (_, i) => `src/file_${i}.ts`)),
  isOwn: fc.boolean(),
});

holds(
  "a hand-off is at most 2,500 characters, and has the last test",
  [fc.array(work, { minLength: 1, maxLength: 4 })],
  (works) => {
    const tested = {
      ...works[0],
      trail: extend(works[0].trail, { kind: "command", text: "npm test", result: "passed" }, 99),
    };
    const handoff = renderHandoff([...works.slice(1), tested], 5);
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
