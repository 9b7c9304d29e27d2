import assert from "node:assert/strict";
import * as fc from "fast-check";
import { anyText, holds } from "../../tests/support/arbitrary.ts";
import { viewOfChain } from "../../tests/support/views.ts";
import { outlineOf } from "./outline.ts";
import { plainText } from "../util/text.ts";
import { estimateTokens, tokenBudget, unitBudget, UNLIMITED } from "../util/budget.ts";
import { prunedTo, renderContext } from "./render.ts";
import { SECTION_KEYS } from "../markdown/sections.ts";
import { parseSummary, sectionOf } from "../model/summary.ts";
import { newThread } from "../model/thread.ts";

const contextText = ({ project, chain, handoff }, budget) =>
  renderContext(outlineOf(project, viewOfChain(chain)), budget, { handoff }).text;
const project = { id: "app", title: "App", systemContext: "", mode: "solo" };
const thread = (id, text) => newThread(id, { summary: parseSummary(text) });
const many = (label, count) => Array.from({ length: count }, (_, i) => `- ${label} ${i} ${"x".repeat(90)}`).join("\n");

const item = fc.tuple(anyText, fc.constantFrom(1, 1, 1, 5, 40, 600)).map(([text, times]) => `${text}🧵`.repeat(times));
const sections = fc.tuple(...SECTION_KEYS.map(() => fc.array(item, { maxLength: 4 })));
const threads = fc.oneof(
  { weight: 9, arbitrary: fc.array(fc.tuple(anyText, sections), { minLength: 1, maxLength: 6 }) },
  { weight: 1, arbitrary: fc.tuple(anyText, sections).map((one) => Array(200).fill(one)) },
);

holds("any context fits 10,000 units, is well formed and loses constraints last", [threads, item], (given, system) => {
  const chain = given.map(([title, items], i) =>
    newThread(i ? `t${i}` : "main", {
      title,
      summary: SECTION_KEYS.flatMap((key, k) =>
        sectionOf(key, items[k].map((text, n) => `- <${key} ${i}.${n}> ${text}`))
      ),
    })
  );
  const parts = { project: { ...project, systemContext: `<context> ${system}` }, chain, handoff: "<handoff>" };
  const text = contextText(parts, unitBudget(10_000));
  assert.ok(text.length <= 10_000 && text.isWellFormed());
  const constraints = chain.flatMap(({ summary }) => summary[1].items.map(({ shown }) => shown));
  if (constraints.some((constraint) => !text.includes(plainText(constraint)))) {
    assert.doesNotMatch(text, /<(?:decisions|dead-ends|state|open-questions|next-steps|context|handoff)/);
    assert.ok(constraints.join("").length + chain.length * 100 > 8_500, "constraints were dropped though they fit");
    assert.match(text, /Left out for space: .* constraints?\).*`context_get` returns it all/);
  }
}, 150);

Deno.test("40 KB of ancestors lose the farthest first, keep every constraint, and say what is missing", () => {
  const chain = ["main", "far", "near"].map((id) =>
    thread(id, `## Decisions\n${many(id, 140)}\n## Constraints\n- ${id} rule`)
  );
  const text = contextText({ project, chain: [...chain, thread("leaf", "## State\n- Working")] }, unitBudget(10_000));
  for (const part of ["main rule", "far rule", "near rule", "- Working", "- near 139 "]) {
    assert.ok(text.includes(part), part);
  }
  assert.doesNotMatch(text, /- (?:main|far) \d/);
  assert.match(
    text,
    /Left out for space: 3\d\d items of main, far, near\. They come when relevant; `context_get` returns it all\./,
  );
});

Deno.test("the active thread loses its oldest items only after the ancestors' decisions", () => {
  const chain = [thread("main", "## Decisions\n- Old"), thread("leaf", `${many("a", 200)}\n## Constraints\n- Rule`)];
  const text = contextText({ project, chain }, unitBudget(10_000));
  assert.deepEqual(["- Old", "- a 0 ", "- a 199 ", "- Rule"].map((part) => text.includes(part)), [
    false,
    false,
    true,
    true,
  ]);
});

Deno.test("where work stands and the hand-off outlast decisions, which keep their written order", () => {
  const chain = [thread("main", `## Decisions\n${many("d", 200)}\n## Next steps\n- Deploy`)];
  const text = contextText({ project, chain, handoff: "<handoff>" }, unitBudget(10_000));
  assert.match(text, /- d 198 [^]*- d 199 [^]*- Deploy[^]*<handoff>/);
});

Deno.test("a cut never lands inside an emoji", () => {
  const chain = [thread("main", `## Constraints\n- ${"👩‍💻".repeat(4_000)}`)];
  for (let limit = 2_000; limit < 2_012; limit++) {
    assert.match(contextText({ project, chain }, unitBudget(limit)), /- (?:👩‍💻)+…\n/u);
  }
});

holds("a token budget holds at any size", [fc.integer({ min: 1, max: 3_000 })], (tokens) => {
  const chain = [thread("main", `${many("日本語", 50)}\n## Constraints\n${many("rule", 30)}`)];
  assert.ok(estimateTokens(contextText({ project, chain }, tokenBudget(tokens))) <= tokens);
});

Deno.test("ancestors pass down decisions, constraints and free text, and nothing else", () => {
  const chain = [
    thread("main", "Free\n## État\n- s\n## Décisions\n- d\n## Other\no"),
    thread("leaf", "## Next steps\n- n"),
  ];
  assert.equal(
    contextText({ project: { ...project, systemContext: "Be brief." }, chain }, UNLIMITED),
    "## System Context\n\nBe brief.\n\n## Thread: main\n\nFree\n\n## Decisions\n\n- d\n\n## Other\n\no\n\n" +
      "## Thread: leaf (active)\n\n## Next steps\n\n- n\n\nThreadMind: project app, thread leaf, ~33 tokens.",
  );
});

holds(
  "an outline that was pruned for storing renders as the whole one does",
  [threads, fc.nat(2_500)],
  (given, handoff) => {
    const chain = given.slice(0, 6).map(([title, items], i) =>
      newThread(i ? `t${i}` : "main", {
        title,
        summary: parseSummary(`## Decisions\n${many(`t${i}`, 60)}`).concat(
          SECTION_KEYS.flatMap((key, k) => sectionOf(key, items[k].map((text, n) => `- ${key} ${i}.${n} ${text}`))),
        ),
      })
    );
    const outline = outlineOf(project, viewOfChain(chain));
    const render = (each) => {
      const { text, passed, ...rest } = renderContext(each, unitBudget(10_000), { handoff: "h".repeat(handoff) });
      return { text, passed: passed.split(" ").sort(), ...rest };
    };
    assert.deepEqual(render(JSON.parse(JSON.stringify(prunedTo(outline, 10_000)))), render(outline));
  },
  60,
);
