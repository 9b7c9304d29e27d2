import assert from "node:assert/strict";
import { holds, markdown } from "../../../tests/support/arbitrary.ts";
import { viewOf } from "../../../tests/support/views.ts";
import { outlineOf } from "../../context/outline.ts";
import { renderContext } from "../../context/render.ts";
import { itemsNamed } from "../../model/naming.ts";
import { itemsOf, parseSummary, renderSummary } from "../../model/summary.ts";
import { newThread } from "../../model/thread.ts";
import { unitBudget } from "../../util/budget.ts";
import { applyEdit } from "./edit.ts";

const BEFORE = parseSummary("## Decisions\n- Use SQLite\n- Use REST\n## Constraints\n- No PII\n## State\n- Half done");
const NO_GUARD = { wasDelivered: () => true, mostDropped: Infinity };
const after = (edit) => renderSummary(applyEdit(BEFORE, edit, NO_GUARD).summary).replaceAll("\n\n", "\n");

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

Deno.test("a rewrite keeps whatever a budget left out of the context that its writer was given", () => {
  const decisions = Array.from({ length: 40 }, (_, i) => `- Decision ${i} ${"x".repeat(60)}`);
  const summary = parseSummary(`## Decisions\n${decisions.join("\n")}`);
  const project = { id: "app", systemContext: "" };
  const { text, kept } = renderContext(outlineOf(project, viewOf([newThread("main", { summary })])), unitBudget(1_500));
  const given = new Set(kept.map(({ key }) => key));
  const rewritten = applyEdit(summary, { content: "## Decisions\n- New" }, {
    ...NO_GUARD,
    wasDelivered: ({ key }) => given.has(key),
  })
    .summary;
  const unseen = decisions.filter((decision) => !text.includes(decision));
  assert.ok(unseen.length > 10 && unseen.length < 30);
  assert.deepEqual(itemsOf(rewritten).map((item) => item.text).sort(), ["- New", ...unseen].sort());
});

Deno.test("an item is removed by a part that only it has", () => {
  const view = viewOf([newThread("main", { summary: BEFORE })]);
  const named = (name) => itemsNamed(view, [view.items], name).map(({ document }) => document.text);
  assert.deepEqual([named("sqlite"), named("- Half done")], [["- Use SQLite"], ["- Half done"]]);
  assert.throws(() => named("Use"), /matches 2 items \(\w{7} "Use SQLite", \w{7} "Use REST"\)/);
  assert.throws(() => named("Redis"), /No item contains "Redis"/);
});

holds("the same save twice changes nothing, also after a write and a read", [markdown, markdown], (before, content) => {
  const save = (text) =>
    renderSummary(applyEdit(parseSummary(text), { section: "decisions", content }, NO_GUARD).summary);
  assert.equal(save(save(before)), save(before));
}, 3000);
