import assert from "node:assert/strict";
import { holds, markdown } from "../../tests/support/arbitrary.ts";
import { applyEdit } from "./saving.ts";
import { itemIds, parseSummary, renderSummary } from "./summary.ts";

const BEFORE = parseSummary("## Decisions\n- Use SQLite\n- Use REST\n## Constraints\n- No PII\n## State\n- Half done");
const after = (edit, seen?) => renderSummary(applyEdit(BEFORE, edit, seen).summary).replaceAll("\n\n", "\n");

Deno.test("appending skips the items that are there, however they are spaced or marked", () => {
  assert.equal(
    after({ section: "decisions", content: "*  Use  SQLite\n\nUse cursors\nfor paging" }),
    "## Decisions\n- Use SQLite\n- Use REST\n- Use cursors\n  for paging\n## Constraints\n- No PII\n## State\n- Half done",
  );
});

Deno.test("replacing a section leaves the others", () => {
  assert.equal(
    after({ section: "state", content: "Done", replaceSection: true }),
    "## Decisions\n- Use SQLite\n- Use REST\n## Constraints\n- No PII\n## State\n- Done",
  );
});

Deno.test("a rewrite keeps the lasting sections that it leaves out altogether", () => {
  assert.equal(after({ content: "## Decisions\n- Use gRPC" }), "## Decisions\n- Use gRPC\n## Constraints\n- No PII");
});

Deno.test("a rewrite keeps what its writer never saw", () => {
  const seen = new Set(itemIds(parseSummary("## Decisions\n- Use SQLite\n## Constraints\n- No PII")));
  assert.equal(
    after({ content: "## Decisions\n- Use gRPC\n## Constraints" }, seen),
    "## Decisions\n- Use gRPC\n- Use REST\n## Constraints\n## State\n- Half done",
  );
});

Deno.test("an item is removed by a part that only it has", () => {
  assert.equal(after({ remove: ["sqlite", "- Half done"] }), "## Decisions\n- Use REST\n## Constraints\n- No PII");
  assert.throws(() => after({ remove: ["Use"] }), /matches 2 items \("Use SQLite", "Use REST"\)/);
  assert.throws(() => after({ remove: ["Redis"] }), /No item contains "Redis"/);
});

holds("the same save twice changes nothing, also after a write and a read", [markdown, markdown], (before, content) => {
  const save = (text) => renderSummary(applyEdit(parseSummary(text), { section: "decisions", content }).summary);
  assert.equal(save(save(before)), save(before));
}, 3000);
