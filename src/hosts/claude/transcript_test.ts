import assert from "node:assert/strict";
import * as fc from "fast-check";
import { anyText, holds } from "../../../tests/support/arbitrary.ts";
import { answerRow } from "../../../tests/support/transcript.ts";
import { TRANSCRIPTS } from "./transcript.ts";

const line = (row) => `${JSON.stringify(row)}\n`;
const answer = (tokens, message?) => line(answerRow("m", tokens, message));
const huge = "x".repeat(5e6);

function sizeOf(text, holeBefore = 0) {
  const path = Deno.makeTempFileSync();
  try {
    Deno.truncateSync(path, holeBefore);
    Deno.writeTextFileSync(path, text, { append: true });
    return TRANSCRIPTS.latest(path).answer?.size;
  } finally {
    Deno.removeSync(path);
  }
}

const AFTER_120K = {
  "an API error": answer(10, { model: "<synthetic>" }),
  "a subagent's row": line({ ...answerRow("s", 7_000), isSidechain: true }),
  "a half-written line": answer(999_000).slice(0, -30),
  "a half-written line of several MB": answer(999_000, { content: [{ text: huge }] }).slice(0, -9_000),
  "a tool result of several MB": line({
    type: "user",
    message: { role: "user", content: huge },
    result: answerRow("x", 50),
  }),
};
for (const [name, text] of Object.entries(AFTER_120K)) {
  Deno.test(`${name} leaves the size as it was`, () => assert.equal(sizeOf(answer(120_000) + text), 120_000));
}

Deno.test("an answer of several MB, at the end of 800 MB, is measured", () => {
  assert.equal(sizeOf(`\n${answer(5_000)}${answer(130_000, { content: [{ text: huge }] })}`, 800e6), 130_000);
});

Deno.test("straight after a compaction the size is unknown", () => {
  assert.equal(sizeOf(answer(150_000) + line({ type: "system", subtype: "compact_boundary" })), undefined);
});

Deno.test("of several iterations, the last message counts", () => {
  const iterations = [["message", 154e3], ["advisor_message", 9e3], ["message", 155e3]]
    .map(([type, input_tokens]) => ({ type, input_tokens }));
  assert.equal(sizeOf(answer(1, { usage: { input_tokens: 318e3, iterations } })), 155_000);
});

const noise = fc.oneof(
  anyText,
  fc.json(),
  fc.integer({ min: 65_000, max: 66_000 }).map((length) => "é".repeat(length / 2)),
  fc.json().map((json) => `{"type":"assistant","message":{"content":${json},"usage":${json}}}`),
);
holds("no noise around the last answer hides it", [fc.array(noise), fc.array(noise)], (before, after) => {
  assert.equal(sizeOf([...before, answer(77_000), ...after].join("\n")), 77_000);
});
