import assert from "node:assert/strict";
import { holds, markdown } from "../../tests/support/arbitrary.ts";
import { itemIds, parseSummary, renderSummary } from "./summary.ts";

const shape = (text) =>
  Object.fromEntries(parseSummary(text).map(({ name, items }) => [name, items.map(({ text }) => text)]));

Deno.test("an item is a list entry with its indented lines, or a paragraph", () => {
  assert.deepEqual(
    shape("Intro\nwrapped\n\n## Decisions\n* one\n  - sub\n\n  more\n+ two\n\nA paragraph\n## Notes\n1) x"),
    {
      "": ["Intro\nwrapped"],
      "decisions": ["- one\n  - sub\n\n  more", "- two", "A paragraph"],
      "#notes": ["1) x"],
    },
  );
});

Deno.test("headings match whatever their case, accents, level or colon, and in French", () => {
  for (const heading of ["## DÉCISIONS :", "# decisions", "### Decisions:", "##Decisions", "## **Decisions** ##"]) {
    assert.deepEqual(shape(`${heading}\r\n- a`), { decisions: ["- a"] });
  }
  const french = "## Contraintes\na\n## État\nb\n## Questions ouvertes\nc\n## Prochaines étapes\nd";
  assert.deepEqual(Object.keys(shape(french)), ["constraints", "state", "open-questions", "next-steps"]);
});

Deno.test("a heading in a code fence, or nested under a section, opens no section", () => {
  assert.deepEqual(shape("## Decisions\n```\n## State\n```\n### State\n- a"), {
    decisions: ["```\n## State\n```", "### State", "- a"],
  });
});

Deno.test("an unclosed fence is closed, so that it can't swallow what is saved after it", () => {
  const text = `${renderSummary(parseSummary("## Decisions\n```js\ncode"))}\n\n## Constraints\n- rule`;
  assert.deepEqual(shape(text).constraints, ["- rule"]);
});

holds("reading and writing a summary loses no word", [markdown], (text) => {
  const words = (source) => new Set(source.match(/alpha|beta|gamma|日本語/g));
  assert.deepEqual(words(renderSummary(parseSummary(text))), words(text));
});

holds("a summary that was written reads back as the same items", [markdown], (text) => {
  const summary = parseSummary(text);
  assert.deepEqual(itemIds(parseSummary(renderSummary(summary))), itemIds(summary));
}, 3000);

holds("CRLF reads the same as LF", [markdown], (text) => {
  assert.deepEqual(parseSummary(text.replaceAll("\n", "\r\n")), parseSummary(text));
});
