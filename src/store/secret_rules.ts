import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./secrets/span.ts";

// Left on, it keeps a record of every scan for as long as the server runs.
secretLintProfiler.setEnabled(false);

/** The comment filter is left out: it would let a text turn its own masking off. */
const RULES = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule }));

/** Each scan has a cost of its own, and compares every finding with every other. */
const WORDS_PER_SCAN = 100;

/** The secrets that secretlint finds in these words of a text. It is shown nothing else. */
export async function confirmed(text: string, words: readonly Span[]): Promise<Span[]> {
  const spans: Span[] = [];
  for (let first = 0; first < words.length; first += WORDS_PER_SCAN) {
    const batch = words.slice(first, first + WORDS_PER_SCAN);
    const content = batch.map(({ start, end }) => text.slice(start, end)).join("\n");
    const { messages } = await lintSource({
      source: { content, filePath: "words", ext: "", contentType: "text" },
      options: { config: { rules: RULES }, noPhysicFilePath: true },
    });
    for (const { loc, range } of messages) {
      const start = batch[loc.start.line - 1]!.start + loc.start.column;
      spans.push({ start, end: start + range[1] - range[0] });
    }
  }
  return spans;
}
