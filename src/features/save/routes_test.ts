// A save must read the same in place, as a note, folded and merged, and change only what it names.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { document, holds, passage } from "../../../tests/support/arbitrary.ts";
import { withoutDetails } from "../../markdown/details.ts";
import { isLasting, SECTION_KEYS } from "../../markdown/sections.ts";
import { carriedFrom } from "../../model/carrying.ts";
import { withDetails } from "../../model/item.ts";
import { applyNotes, changeBetween } from "../../model/note.ts";
import { blocksIn, itemsOf, parseSummary, renderSummary } from "../../model/summary.ts";
import { addItems, mapItems, removeItems } from "../../model/summary_edits.ts";
import { newThread } from "../../model/thread.ts";
import { noteId, parseNote, renderNote } from "../../store/note_file.ts";
import { parseThread, renderThread } from "../../store/thread_file.ts";
import { applyEdit, writtenBy } from "./edit.ts";

const RUNS = Number(Deno.env.get("PROPERTY_RUNS") ?? 400);
const NO_GUARD = { wasDelivered: () => true, mostDropped: Infinity };
const section = fc.constantFrom("decisions", "constraints", "dead-ends", "next-steps");
const stored = (summary) => parseThread("t", renderThread(newThread("t", { summary })), "t.md");
const threadOf = (text) => stored(parseSummary(text));
const sources = (summary) => blocksIn(summary).map(({ source }) => source);
const texts = (summary) => blocksIn(summary).map(({ text, source }) => text ?? source);
const placed = (summary) => summary.flatMap(({ path, items }) => items.map(({ wording }) => `${path}: ${wording}`));
const stamped = (before, after) =>
  mapItems(
    after,
    (item) => itemsOf(before).includes(item) || !isLasting(item.section) ? item : withDetails(item, { author: "ann" }),
  );

/** A bold heading is given a level where a new sub-heading comes before it. */
const unbolded = (line) => line.replace(/^(?:\*\*|#+ )Decisions\**$/, "Decisions");

function isSubsequence(some, all) {
  let at = 0;
  for (const each of all) if (each === some[at]) at++;
  return at >= some.length;
}

/** Checks every route to `summary`, and returns it as it is read back. */
function byEveryRoute(before, summary, replacing = []) {
  const inPlace = stored(summary).summary;
  assert.deepEqual(sources(inPlace), sources(summary));
  assert.deepEqual(placed(inPlace), placed(summary));
  const id = noteId(1);
  const change = changeBetween(before, { ...before, summary }, replacing);
  const note = parseNote(
    id,
    renderNote({ ...change, id, at: new Date(1).toISOString(), author: "", branch: "b" }),
    "note",
  );
  const noted = applyNotes(before, [note], "solo").summary;
  assert.deepEqual(sources(noted), sources(summary));
  assert.deepEqual(placed(stored(noted).summary), placed(summary));
  assert.deepEqual(texts(stored(noted).summary), texts(inPlace));
  return inPlace;
}

holds("an addition keeps every line in its order, and files each item under its own sub-heading", [
  document,
  passage,
  section,
], (text, content, section) => {
  const before = threadOf(text);
  const edit = { content, section };
  const after = byEveryRoute(before, stamped(before.summary, applyEdit(before.summary, edit, NO_GUARD).summary));
  const lines = (summary) =>
    renderSummary(summary).split("\n").filter((line) => line.trim() && line !== "<!-- -->").map(unbolded);
  const bare = (summary) => lines(mapItems(summary, (item) => ({ ...item, source: withoutDetails(item.source) })));
  assert.ok(isSubsequence(bare(before.summary), bare(after)));
  assert.ok(isSubsequence(placed(before.summary), placed(after)));
  assert.deepEqual(placed(writtenBy(edit)).filter((item) => !placed(after).includes(item)), []);
  assert.deepEqual(sources(applyEdit(after, edit, NO_GUARD).summary), sources(after));
}, RUNS);

holds("a removal takes out the item that it names, and nothing else", [document, fc.nat()], (text, n) => {
  const before = threadOf(text);
  const items = itemsOf(before.summary);
  fc.pre(items.length > 0);
  const after = byEveryRoute(before, removeItems(before.summary, (item) => item === items[n % items.length]));
  assert.deepEqual(placed(after), placed(before.summary).toSpliced(n % items.length, 1));
}, RUNS);

holds(
  "a rewrite is stored as it was written, with what its writer wasn't given",
  [document, document, fc.boolean()],
  (text, content, isGiven) => {
    const before = threadOf(text);
    const { summary } = applyEdit(before.summary, { content }, { ...NO_GUARD, wasDelivered: () => isGiven });
    const after = byEveryRoute(before, summary, SECTION_KEYS);
    assert.ok(isSubsequence(sources(parseSummary(content)).map(unbolded), sources(after).map(unbolded)));
    const wordings = itemsOf(after).map(({ wording }) => wording);
    if (!isGiven) assert.deepEqual(itemsOf(before.summary).filter(({ wording }) => !wordings.includes(wording)), []);
  },
  RUNS,
);

holds("replacing a section leaves every other", [document, passage, section], (text, content, section) => {
  const before = threadOf(text);
  const { summary } = applyEdit(before.summary, { content, section, replaceSection: true }, NO_GUARD);
  const others = (parts) => placed(parts.filter((part) => part.section !== section));
  assert.deepEqual(others(byEveryRoute(before, summary, [section])), others(before.summary));
}, RUNS);

holds("a merge carries each lasting item under its own headings, and moves nothing of the parent's", [
  document,
  document,
], (text, childText) => {
  const [parent, child] = [threadOf(text), threadOf(childText.replaceAll("# Title", "# Its own"))];
  const after = byEveryRoute(parent, addItems(parent.summary, carriedFrom(child, [])));
  assert.ok(isSubsequence(placed(parent.summary), placed(after)));
  const lasting = placed(child.summary.filter(({ section }) => isLasting(section)));
  const count = (list, item) => list.filter((other) => other === item).length;
  assert.deepEqual(lasting.filter((item) => count(placed(after), item) < count(lasting, item)), []);
}, RUNS);
