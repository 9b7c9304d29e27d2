import * as fc from "fast-check";

/** Checks a property, with a fixed seed. */
export function holds(name, arbitraries, predicate, numRuns = 200) {
  Deno.test(name, () => fc.assert(fc.property(...arbitraries, predicate), { seed: 20261225, numRuns }));
}

/** Any UTF-16, lone surrogates and control characters included. */
export const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 60 }),
  fc.string({ unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit)), maxLength: 20 }),
  fc.string({ unit: fc.constantFrom(..."ab #:-'\"[]{}!&*?|>%@`,~\\\n\t0.e", "---", "null", "🧵", "é"), maxLength: 12 }),
);

const STARTS = ["", "", "- ", "* ", "1. ", "  ", "  - ", "\t", "# ", "## ", "### ", "> ", "~~", "- ~~", "\\"];
const BODIES = ["", "Decisions", "state:", "Contraintes", "```", "~~~", "---", "alpha", "beta~~", "gamma 🧵", "日本語"];

/** Markdown made of the lines that trouble a parser. */
export const markdown = fc.array(fc.tuple(fc.constantFrom(...STARTS), fc.constantFrom(...BODIES)), { maxLength: 14 })
  .map((lines) => lines.map((line) => line.join("")).join("\n"));

const words = fc.constantFrom(
  "alpha",
  "beta",
  "Restart",
  "gamma 🧵",
  "日本語の規則",
  "שלום \u2067עולם\u2069",
  "no: never",
);
const subHeading = fc.constantFrom("### Staging", "### Production", "#### Pros", "#### Cons", "### Étape 🧵");
const heading = fc.constantFrom(
  "## Decisions",
  "## Constraints",
  "## Dead ends",
  "## State",
  "## Next steps",
  "## Backend",
  "### Constraints",
  "## Key decisions",
  "Constraints\n---",
  "**Decisions**",
  "# Title",
);
const SHAPES = [
  (a) => `- ${a}`,
  (a) => `- ${a}`,
  (a) => `* ${a}`,
  (a) => `3. ${a}`,
  (a, b) => `- ${a}\n  - ${b}\n    - ${a}`,
  (a, b) => `- ${a}\n${b}`,
  (a, b) => `${a}\n${b}`,
  (a, b) => `Never these:\n- ${a}\n- ${b}`,
  (a) => `${a}:`,
  (a) => `\`\`\`\n## State\n- ${a}\n\`\`\``,
  (a, b) => `- ${a}\n  \`\`\`sh\n  ${b}\n  \`\`\``,
  (a) => `<!--\n## Constraints\n- ${a}\n-->`,
  (a, b) => `| ${a} | x |\n|---|---|\n| ${b} | y |`,
  (a) => `> ${a}`,
  (a) => `    - ${a}`,
  (a) => `- ~~${a}~~`,
];
const block = fc.tuple(fc.constantFrom(...SHAPES), words, words).map(([shape, a, b]) => shape(a, b));
const joined = (part) =>
  fc.array(fc.tuple(part, fc.constantFrom("\n", "\n\n", "\n\n")), { maxLength: 16, size: "max" })
    .map((parts) => parts.flat().join(""));

/** A summary as people write them, with repeats, sub-headings, nesting, fences, comments, tables and lead-ins. */
export const document = joined(fc.oneof(heading, subHeading, block, block, block));

/** The text of a save to one section. */
export const passage = joined(fc.oneof(subHeading, block, block, block, block)).map((text) => text.slice(0, 2_000));
