import assert from "node:assert/strict";
import { anyText, holds, markdown } from "../../tests/support/arbitrary.ts";
import { closed } from "../markdown/commonmark.ts";
import { withDetails } from "./item.ts";
import { itemsOf, parseSummary, renderSummary, sectionOf } from "./summary.ts";
import { addItems, mapItems } from "./summary_edits.ts";

function shape(markdown) {
  const sections = Object.groupBy(itemsOf(parseSummary(markdown)), ({ section }) => section);
  return Object.fromEntries(Object.entries(sections).map(([name, items]) => [name, items.map(({ text }) => text)]));
}
const itemIds = (summary) => itemsOf(summary).map(({ identity }) => identity);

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
    decisions: ["```\n## State\n```", "- a"],
  });
});

Deno.test("an unclosed fence is closed, so that it can't swallow what is saved after it", () => {
  const text = `${renderSummary(parseSummary("## Decisions\n```js\ncode"))}\n\n## Constraints\n- rule`;
  assert.deepEqual(shape(text).constraints, ["- rule"]);
});

Deno.test("a section's heading may be underlined, bold or decorated, but not changed in meaning", () => {
  for (
    const heading of [
      "Decisions\n---",
      "Decisions\n===",
      "**Decisions:**",
      "## Key decisions",
      "## 🔒 2. Decisions made",
    ]
  ) {
    assert.deepEqual(shape(`- x\n\n${heading}\n- a\n### Database\n- b`), { "": ["- x"], decisions: ["- a", "- b"] });
  }
  assert.deepEqual(shape("# Decisions\n## Database\n- a"), { decisions: ["- a"] });
  assert.deepEqual(shape("## Rejected decisions\n- a"), { "#rejected decisions": ["- a"] });
});

Deno.test("a lead-in with what it leads in to is one item, and so is an item with its run-on line", () => {
  const items = [
    "Never do these:\n- force push\n- drop tables",
    "Run this:\n\n```\nmake\n```",
    "- Not on Friday\nunless asked",
  ];
  for (const item of items) assert.deepEqual(shape(item), { "": [item] });
});

Deno.test("what is added after a lead-in's list doesn't join it", () => {
  const text = renderSummary(
    addItems(parseSummary("## Constraints\nNever:\n- force push"), sectionOf("constraints", ["- Test"])),
  );
  assert.deepEqual(shape(text).constraints, ["Never:\n- force push", "- Test"]);
});

holds("a text is written back as it was read", [markdown], (text) => {
  const written = renderSummary(parseSummary(text));
  const lines = (source) => source.trim().split("\n").map((line) => line.trimEnd());
  assert.deepEqual(lines(written), lines(closed(text.trimEnd().replace(/^\s*\n/, ""))));
}, 3000);

holds(
  "details survive a write and a read on any item, and are no part of its wording",
  [markdown, anyText],
  (text, path) => {
    const details = { author: "ann", paths: [`x${path}`.toWellFormed()] };
    const before = parseSummary(text);
    const after = parseSummary(renderSummary(mapItems(before, (item) => withDetails(item, details))));
    assert.deepEqual(itemIds(after), itemIds(before));
    for (const item of itemsOf(after).filter(({ kind }) => kind !== "aside")) assert.deepEqual(item.details, details);
  },
  3000,
);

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
