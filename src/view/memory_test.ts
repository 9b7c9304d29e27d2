import assert from "node:assert/strict";
import * as fc from "fast-check";
import { holds } from "../../tests/support/arbitrary.ts";
import { documentsOf } from "../model/documents.ts";
import { parseSummary } from "../model/summary.ts";
import { factsOf, newThread } from "../model/thread.ts";
import { elementsOf } from "../util/lists.ts";
import { digest } from "../util/text.ts";
import { Memory } from "./memory.ts";
import { segmentOfSource } from "./sources/project.ts";
import { ITEMS_FORMAT } from "./stored_items.ts";

const IDS = ["main", "a", "b", "c"];
const WORDS = ["One", "Two", "Three", "Four", "Five", "Six", "Sévén 七", "*Eight*"];
const anyItem = fc.tuple(fc.constantFrom(...WORDS), fc.subarray(WORDS, { maxLength: 1 }), fc.boolean(), fc.nat(2))
  .map(([words, olds, threadOnly, day]) => {
    const details = { supersedes: olds.map((old) => digest(`decisions\n${old}`)), threadOnly, at: `2026-01-0${day}` };
    return `- ${words} <!-- tm ${JSON.stringify(details)} -->`;
  });
const anyThread = fc.record({
  parentId: fc.constantFrom(...IDS),
  status: fc.constantFrom("active", "done", "abandoned"),
  mergedInto: fc.constantFrom(undefined, undefined, ...IDS),
  hasLanded: fc.boolean(),
  lines: fc.array(fc.oneof(anyItem, anyItem, fc.constant("### Topic")), { maxLength: 4 }),
});

function sourceOf(kind, given) {
  const threads = given.map(({ lines, ...fields }, i) => {
    const summary = parseSummary(`## Decisions\n${lines.join("\n")}\n`);
    const thread = { ...newThread(IDS[i], { summary }), ...i && fields };
    return { facts: { ...factsOf(thread), hasLanded: thread.hasLanded }, documents: documentsOf(thread) };
  });
  const segment = segmentOfSource({ threads });
  const stored = ITEMS_FORMAT.decode(new TextEncoder().encode(ITEMS_FORMAT.encode(segment)));
  assert.equal(JSON.stringify(elementsOf(stored.documents)), JSON.stringify(segment.documents));
  return { kind, name: kind, threads: segment.threads, segments: [{ ...segment, ...stored }] };
}

function told(view, key) {
  const facts = (item) =>
    item && [item.document, item.source.kind, item.thread.id, item.home.id, item.state, item.isCopy];
  return [...view.withKey(key), view.recallable(key)].map(facts);
}

holds("an item that is resolved with only its relations is as it is in the whole view", [
  fc.array(anyThread, { minLength: 4, maxLength: 4 }),
  anyThread,
  anyThread,
  fc.constantFrom(...IDS),
], (threads, branch, included, viewpoint) => {
  const sources = [sourceOf("project", threads), sourceOf("branch", [branch]), sourceOf("included", [included])];
  const [whole, partial] = [0, 1].map(() => new Memory(sources, viewpoint, "2026-06-01"));
  for (const document of whole.index.contents) {
    assert.deepEqual(told(partial.viewOf([document]), document.key), told(whole.view, document.key));
  }
}, 300);
