import assert from "node:assert/strict";
import { isDecisionLog } from "./decision_logs.ts";
import { dateIn } from "./extraction.ts";
import { readMulch } from "./mulch.ts";
import { readNotes } from "./notes.ts";

const LONG = "It goes on. ".repeat(55);
const log = (text) => ({ source: "DECISIONS.md", text: `# Log\n\n${text}` });

Deno.test("every piece of a dated entry has its date, and the reason is beside the decision", () => {
  for (
    const entry of [
      `## Queue\n\n[2024-03-05 10:00] - Use a queue. ${LONG}\n\n**Details:** ${LONG}\n\n**Rationale:** Bursts.`,
      `## Queue\n\n**Date:** 2024-03-05\n\n${LONG}\n\n**Decision:** Use a queue. ${LONG}\n\n**Why:** Bursts. ${LONG}`,
      `## 2024-03-05 Queue\n\n### Decision\n\nUse a queue. ${LONG}\n\n### Options\n\n${LONG}\n\n### Reason\n\nBursts. ${LONG}`,
    ]
  ) {
    const { items } = readNotes(log(`${entry}\n\n## Undated\n\nTabs.`));
    assert.equal(items.pop().at, undefined);
    assert.ok(items.length > 1);
    assert.deepEqual([...new Set(items.map(({ at }) => at))], ["2024-03-05T00:00:00.000Z"]);
    assert.match(items.find(({ text }) => text.includes("Use a queue")).text, /Bursts/);
  }
});

Deno.test("each entry of a log has its own status", () => {
  const file = log(
    "## Rabbit\n\n### Status\n\nSuperseded by Outbox\n\n### Decision\n\nUse it.\n\n" +
      "## Kafka\n\n- Status: rejected\n- Decision: Use it.\n\n## Redis (deprecated)\n\nUse it.\n\n" +
      "## Cron\n\nStatus: parked\n\n## Outbox\n\nStatus: accepted\n\nUse it.",
  );
  assert.ok(isDecisionLog(file));
  const { items, omissions } = readNotes(file);
  assert.deepEqual(items.map(({ text }) => text), [
    "Proposed and rejected: Kafka",
    "Log / Outbox:\nStatus: accepted\nUse it.",
  ]);
  assert.equal(omissions.length, 3);
});

Deno.test("so has each row of a log that is a table", () => {
  const rows = "| Date | Decision | Status |\n|-|-|-|\n| 2024 | Rabbit | Superseded |\n| 2025 | Outbox | Accepted |";
  const { items } = readNotes(log(`Status: living document\n\n${rows}`));
  assert.match(items[0].text, /Outbox/);
  assert.doesNotMatch(items[0].text, /Rabbit/);
});

Deno.test("a table of contents and a copyright line are no items", () => {
  const contents = "* [Queue](#queue)\n  * [Why](#why)\n* [Licence](#licence)";
  const file = log(`${contents}\n\n## Queue\n\nCopyright headers stay.\n\nCopyright (c) 2018-2020 The authors`);
  assert.deepEqual(readNotes(file).items.map(({ text }) => text), ["Log / Queue:\nCopyright headers stay."]);
});

Deno.test("one record is no log, whatever its name", () => {
  const text = "# Records\n\n## Decision Outcome\n\nChosen option: these";
  assert.ok(!isDecisionLog({ source: "adr/use-decision-records.md", text }));
});

Deno.test("a Cursor rule's items have its globs", () => {
  const text = "---\ndescription: Read for routes\nglobs: src/api/**,*.{ts,tsx}\nalwaysApply: false\n---\n- Validate";
  const { items } = readNotes({ source: ".cursor/rules/api.mdc", text });
  assert.deepEqual(items.map(({ text, paths }) => [text, paths]), [["api:\n- Validate", ["src/api/**", "*.{ts,tsx}"]]]);
});

Deno.test("mulch's records last as long as its settings say", () => {
  const text = ["foundational", "tactical", "observational"]
    .map((classification) => JSON.stringify({ classification, content: "x", recorded_at: "2025-01-01T10:00:00Z" }));
  const lastDays = (settings) =>
    readMulch([{ source: "a.jsonl", text: text.join("\n"), settings }])[0].items.map(({ until }) => until);
  assert.deepEqual(lastDays(), [undefined, "2025-01-15", "2025-01-31"]);
  assert.deepEqual(lastDays("shelf_life:\n  # tactical: 1\n  tactical: 2\n"), [undefined, "2025-01-03", "2025-01-31"]);
});

Deno.test("a word that only starts like a month is none", () => {
  assert.equal(dateIn("Decisions 2024"), undefined);
  assert.equal(dateIn("5 Sept 2024"), "2024-09-05T00:00:00.000Z");
});
