import assert from "node:assert/strict";
import * as fc from "fast-check";
import { holds } from "../../tests/support/arbitrary.ts";
import { viewOf } from "../../tests/support/views.ts";
import { digest } from "../util/text.ts";
import { wordingIn } from "./document.ts";
import { documentsOf } from "./documents.ts";
import { shortId } from "./ids.ts";
import { parseSummary } from "./summary.ts";
import { factsOf, newThread } from "./thread.ts";

const thread = (id, text, fields = {}) => ({ ...newThread(id, { summary: parseSummary(text) }), ...fields });
const keyOf = (words, section = "decisions") => digest(`${section}\n${words}`);
const item = (words, details) => `- ${words} <!-- tm ${JSON.stringify(details)} -->`;
const decisions = (...lines) => `## Decisions\n${lines.join("\n")}\n`;
const replacing = (words, old, details = {}) => item(words, { supersedes: [keyOf(old)], ...details });
const states = (view) => Object.fromEntries(view.items.map((each) => [wordingIn(each.document), each.state]));
const LANDED = { branch: "b", hasLanded: true };
const beside = (kind, text) => {
  const own = thread(`the ${kind} memory`, text);
  return { kind, name: kind, threads: [{ facts: factsOf(own), documents: documentsOf(own) }] };
};

Deno.test("the project can supersede an included item but no personal one, and neither can supersede the project's", () => {
  const main = decisions("- A", "- B", replacing("C", "Included"), replacing("D", "Mine"));
  const view = viewOf([thread("main", main), thread("leaf", "")], "leaf", [
    beside("included", decisions("- Included", replacing("E", "A"), "- Old", replacing("New", "Old"))),
    beside(
      "personal",
      decisions("- Mine", replacing("F", "B"), replacing("G", "New"), item("H", { until: "2026-05-31" })),
    ),
  ]);
  const ended = Object.entries(states(view)).filter(([, state]) => state !== "holds");
  assert.deepEqual(Object.fromEntries(ended), { Included: "superseded", Old: "superseded", H: "expired" });
});

Deno.test("what the project and a memory beside it both say is the project's", () => {
  const view = viewOf([thread("main", decisions("- Both"))], "main", [
    beside("personal", decisions("- Both", "- Mine")),
  ]);
  assert.deepEqual(view.holding.map(({ origin }) => origin), ["thread", "personal"]);
});

Deno.test("what lasts in the chain holds, with the active thread's State, and the rest is elsewhere", () => {
  const view = viewOf([
    thread("main", "Free\n## Decisions\n- Root\n## State\n- Root state"),
    thread("sibling", decisions("- Sibling", item("Its own", { threadOnly: true }))),
    thread("leaf", "## State\n- Leaf state"),
  ]);
  assert.deepEqual(states(view), {
    "Free": "holds",
    "Root": "holds",
    "Root state": "elsewhere",
    "Sibling": "elsewhere",
    "Its own": "elsewhere",
    "Leaf state": "holds",
  });
  const recallable = view.items.filter(({ document }) => view.recallable(document.key));
  assert.deepEqual(recallable.map(({ document }) => wordingIn(document)), ["Free", "Root", "Sibling", "Leaf state"]);
});

Deno.test("a landed thread's items count in its parent, and only there do they supersede", () => {
  const threads = [
    thread("main", decisions("- Old")),
    thread("epic", ""),
    thread("part", decisions(replacing("New", "Old"), item("Brief", { threadOnly: true })), {
      ...LANDED,
      parentId: "epic",
    }),
  ];
  assert.deepEqual(states(viewOf(threads, "main")), { Old: "holds", New: "elsewhere", Brief: "expired" });
  assert.deepEqual(states(viewOf(threads, "epic")), { Old: "superseded", New: "holds", Brief: "expired" });
  assert.equal(viewOf(threads, "epic").find(keyOf("New")).origin, "landed");
});

Deno.test("an abandoned thread leaves its reason and its dead ends, and withdraws the rest", () => {
  const text = `${
    decisions(replacing("New", "Old"), item("Abandoned: slow", { reason: "abandoned" }))
  }## Dead ends\n- Trap`;
  assert.deepEqual(
    states(viewOf([thread("main", decisions("- Old")), thread("x", text, { status: "abandoned" })], "main")),
    {
      "Old": "holds",
      "New": "withdrawn",
      "Trap": "elsewhere",
      'Abandoned x ("x"): slow': "holds",
    },
  );
});

Deno.test("a merged thread's item is its parent's copy, withdrawn without one, and late if the merge never saw it", () => {
  const ids = (...all) => all.map((words) => shortId(keyOf(words)));
  const merged = {
    status: "done",
    mergedInto: "main",
    carried: ids("Kept", "Retracted", "Back"),
    takenBack: ids("Back"),
  };
  const view = viewOf([
    thread("main", decisions("- Kept", "- Back")),
    thread("x", decisions("- Kept", "- Retracted", "- Late"), merged),
  ], "main");
  assert.deepEqual(view.items.map((each) => `${wordingIn(each.document)}: ${each.state} in ${each.thread.id}`), [
    "Kept: holds in main",
    "Back: withdrawn in main",
    "Retracted: withdrawn in x",
    "Late: holds in x",
  ]);
});

Deno.test("an item that is said again after its replacement holds, unless a time is unknown", () => {
  const stateOfOld = (oldAt, newAt) =>
    states(viewOf([thread("main", decisions(item("Old", { at: oldAt }), replacing("New", "Old", { at: newAt })))])).Old;
  assert.equal(stateOfOld("2026-02-01T10:00:00.000Z", "2026-01-01T10:00:00.000Z"), "holds");
  assert.equal(stateOfOld("2026-01-01T10:00:00.000Z", "2026-01-01"), "holds");
  assert.equal(stateOfOld("2026-01-01", "2026-01-01"), "superseded");
  assert.equal(stateOfOld("yesterday", "2026-01-01"), "superseded");
  assert.equal(stateOfOld("2026-01-01", "yesterday"), "superseded");
});

Deno.test("of two items that name each other, the later one is left", () => {
  assert.deepEqual(states(viewOf([thread("main", decisions(replacing("A", "B"), replacing("B", "A")))])), {
    A: "superseded",
    B: "holds",
  });
});

Deno.test("an item expires after its last day, and then replaces nothing", () => {
  const until = (day) => states(viewOf([thread("main", decisions("- Old", replacing("New", "Old", { until: day })))]));
  assert.deepEqual(until("2026-06-01"), { Old: "superseded", New: "holds" });
  assert.deepEqual(until("2026-05-31"), { Old: "holds", New: "expired" });
});

Deno.test("the same words under two sub-headings have an id each, and are superseded apart", () => {
  const target = digest("decisions\n#a\nSame");
  const view = viewOf([
    thread("main", decisions(item("New", { supersedes: [target] }), "### A\n- Same\n### B\n- Same")),
  ]);
  assert.deepEqual(view.items.map(({ state }) => state), ["holds", "superseded", "holds"]);
  assert.equal(new Set(view.items.map(({ document }) => document.id)).size, 3);
});

Deno.test("another source's item counts in the root, once, and can replace its items", () => {
  const root = thread("main", decisions("- Both", replacing("New", "Old")));
  const branch = { kind: "branch", name: "b", threads: [{ facts: factsOf(root), documents: documentsOf(root) }] };
  const view = viewOf([thread("main", decisions("- Old", "- Both"))], "main", [branch]);
  assert.deepEqual(view.holding.map(({ document, origin }) => [wordingIn(document), origin]), [["Both", "thread"], [
    "New",
    "branch",
  ]]);
});

const IDS = ["main", "a", "b", "c", "d"];
const WORDS = ["One", "Two", "Three", "Four"];
const anyItem = fc.tuple(fc.constantFrom(...WORDS), fc.subarray(WORDS), fc.boolean(), fc.nat(2))
  .map(([words, olds, threadOnly, day]) =>
    item(words, { supersedes: olds.map((old) => keyOf(old)), threadOnly, at: `2026-01-0${day}` })
  );
const anyThread = fc.record({
  parentId: fc.constantFrom(...IDS, "missing"),
  status: fc.constantFrom("active", "done", "abandoned"),
  mergedInto: fc.constantFrom(undefined, undefined, ...IDS, "missing"),
  hasLanded: fc.boolean(),
  lines: fc.array(anyItem, { maxLength: 3 }),
});

holds("however threads are linked, only the chain has what holds, and recall gives nothing that has ended", [
  fc.array(anyThread, { minLength: 5, maxLength: 5 }),
  fc.constantFrom(...IDS),
], (given, viewpoint) => {
  const threads = given.map(({ lines, ...fields }, i) => thread(IDS[i], decisions(...lines), i ? fields : {}));
  const view = viewOf(threads, viewpoint);
  for (const each of view.items) {
    assert.ok(each.state !== "holds" || view.chain.includes(each.home));
    assert.equal(each.state === "superseded", each.replacedBy !== undefined);
    assert.ok(["holds", "elsewhere", undefined].includes(view.recallable(each.document.key)?.state));
  }
}, 1_000);
