import { isSecretCalled } from "./named_values.ts";
import type { Span } from "./span.ts";

interface Cell extends Span {
  text: string;
}

const ROW = /^.*\|.*/gm;
const RULE = /^[-:|>\s]+$/;

/** The secrets in a Markdown table: under a heading such as "Password", or to the right of such a name. */
export function tableValues(text: string): Span[] {
  if (!text.includes("|") || !/pass|pwd|secret|token|credential|key/i.test(text)) return [];
  const spans: Span[] = [];
  let headings: Cell[] = [];
  let above = { cells: [] as Cell[], end: 0 };
  for (const { 0: row, index } of text.matchAll(ROW)) {
    // Another line ends the table.
    if (index > above.end + "\r\n".length) headings = [];
    if (row.includes("-") && RULE.test(row)) headings = above.cells;
    const cells = cellsIn(row, index);
    // Elsewhere a bar is a pipe, or "or".
    const isRow = headings.length > 0 || row.trimEnd().endsWith("|");
    for (const [i, { text: value, start, end }] of isRow ? cells.entries() : []) {
      const names = /\s/.test(value) ? [] : [headings[i], cells[i - 1]];
      if (names.some((name) => name && isSecretCalled(name.text, value))) spans.push({ start, end });
    }
    above = { cells, end: index + row.length };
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
