import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fitWords, MAX_WORDS } from "./fitting.ts";
import { hasLastingRule, rulesIn, saysCarryOn } from "./reading.ts";
import { hasSameSubject } from "./subject.ts";

const said = (texts) => texts.map((text, at) => ({ at, text }));
const LOG = Array.from({ length: 40 }, (_, i) => `2026-03-02 10:14:${10 + i} WARN job=${i}`).join("\n");
const PIECES = ["yes", "never push", "why is that?", "add a footer", LOG, "😀".repeat(400), "x".repeat(3_000), "\n"];
const texts = fc.array(fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }), { maxLength: 40, size: "max" })
  .map((all) => all.map((pieces, i) => `entry${i}: ${pieces.join(" ")}`.trim()));

Deno.test("words that fit are all there, verbatim, under a label", () => {
  assert.deepEqual(fitWords(said(["hi", "tabs\nplease"])), {
    text:
      "## The user's words so far\nA record, oldest first. Later words override earlier ones.\n» hi\n» tabs\nplease",
    dropped: [],
  });
});

Deno.test("any words fit the limit, keep their order, and are whole or reported as dropped", () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 200, max: MAX_WORDS }), (all, limit) => {
      const { text, dropped } = fitWords(said(all), limit);
      assert.ok(text.length <= limit && text.isWellFormed());
      const order = [...text.matchAll(/» entry(\d+)/g)].map(([, number]) => Number(number));
      assert.deepEqual(order, order.toSorted((a, b) => a - b));
      for (const each of all) assert.ok(text.includes(each) || dropped.some((lost) => lost.text === each));
    }),
    { seed: 14, numRuns: 150 },
  );
});

Deno.test("go-aheads go first, then the middle of a log, questions, and the oldest that aren't rules", () => {
  const words = said([
    "never push to main",
    "add a footer to the page",
    "make the header grey",
    "why is the build so slow?",
    `look\n${LOG}`,
    "sounds good to me",
    "now the sidebar",
  ]);
  const marks = ["sounds good", "job=20", "so slow", "a footer", "header grey", "never push"];
  const lost = new Set();
  for (let limit = 2_000; limit > 100; limit--) {
    const { text } = fitWords(words, limit);
    for (const mark of marks.toReversed()) if (!text.includes(mark)) lost.add(mark);
    assert.deepEqual(marks.filter((mark) => lost.has(mark)), marks.slice(0, lost.size));
  }
  assert.equal(lost.size, marks.length);
});

Deno.test("a prompt of 256,000 characters takes no longer than its length warrants", () => {
  for (const unit of ["a", " ", "\n", "a\n", "leave ", "never ", ". ", "1", "```\n", "あ", ", ", "it is a. "]) {
    const text = `${unit.repeat(256_000 / unit.length)}!`;
    const start = performance.now();
    fitWords(said([text, "add a footer"]));
    for (const read of [rulesIn, hasLastingRule, saysCarryOn]) read(text);
    hasSameSubject(text, [text]);
    // Quadratic time would be minutes.
    assert.ok(performance.now() - start < 3_000, JSON.stringify(unit));
  }
});

Deno.test("a rule is never kept without what was later said on its subject", () => {
  const chores = Array.from({ length: 60 }, (_, i) => `Rename widget ${i} on the settings page, and tidy its imports`);
  const cases = [
    ["Never use lodash", "Actually lodash is fine now"],
    [
      "Always squash commits",
      `${"Look at the pager. ".repeat(20)}Squashing was a mistake. ${"Then rest. ".repeat(20)}`,
    ],
    ["Never touch the settings page", "The settings page is fine to edit after all"],
    ["Don't add comments", "Scratch that"],
    ["Never use jq", "Well, jq it is"],
    ["不要用缓存", "其实缓存没关系"],
  ];
  const marks = [
    "Actually lodash is fine now",
    "Squashing was a mistake",
    "fine to edit",
    "Scratch that",
    "jq it is",
    "没关系",
  ];
  for (const [i, [rule, later]] of cases.entries()) {
    const words = said([rule, later, ...chores]);
    for (let limit = 200; limit < 4_000; limit += 37) {
      const { text } = fitWords(words, limit);
      assert.ok(!text.includes(rule) || text.indexOf(marks[i]) > text.indexOf(rule), text);
    }
    assert.ok(fitWords(words, 1_000).text.includes(rule), rule);
  }
});

Deno.test("a rule that later ones have crowded out keeps no room for what followed it up", () => {
  const rules = Array.from({ length: 40 }, (_, i) => `Never rename widget ${i}`);
  const words = said(["Never use lodash", ...rules, "Look up how lodash sorts", "add a footer"]);
  const { text, dropped } = fitWords(words, 500);
  assert.ok(!text.includes("lodash") && text.includes("widget 39") && text.length > 470, text);
  assert.deepEqual([dropped[0], dropped.at(-1)], [words[0], words.at(-2)]);
});
