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
