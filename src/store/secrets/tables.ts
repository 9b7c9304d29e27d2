import { isSecretCalled } from "./named_values.ts";
import type { Span } from "./span.ts";

interface Cell extends Span {
  text: string;
}

const ROW = /^.*\|.*/gm;

/** The secrets in a Markdown table: under a heading such as "Password", or to the right of such a name. */
export function tableValues(text: string): Span[] {
  if (!text.includes("|") || !/pass|pwd|secret|token|credential|key/i.test(text)) return [];
  const spans: Span[] = [];
  let headings: Cell[] = [];
  let endOfLast = 0;
  for (const { 0: row, index } of text.matchAll(ROW)) {
    const cells = cellsIn(row, index);
    const isFirst = !endOfLast || !/^\r?\n$/.test(text.slice(endOfLast, index));
    if (isFirst) headings = cells;
    // Elsewhere a bar is a pipe, or "or".
    const isRow = !isFirst || /^\||\|$/.test(row.trim());
    for (const [i, { text: value, start, end }] of isRow ? cells.entries() : []) {
      const names = /\s/.test(value) ? [] : [isFirst ? undefined : headings[i], cells[i - 1]];
      if (names.some((name) => name && isSecretCalled(name.text, value))) spans.push({ start, end });
    }
    endOfLast = index + row.length;
  }
  return spans;
}

/** Without the marks of code or emphasis around them. */
function cellsIn(row: string, start: number): Cell[] {
  return row.split(/(?<!\\)\|/).map((source) => {
    const text = source.trim().replace(/^(`|\*\*|")(.+)\1$/, "$2");
    const at = start + source.indexOf(text);
    start += source.length + 1;
    return { text, start: at, end: at + text.length };
  });
}
