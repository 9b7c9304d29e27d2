import ParserBlock from "markdown-it/lib/parser_block.mjs";

/** Where a top-level block or list entry starts. It runs up to the next one. */
export interface BlockStart {
  line: number;
  type: "heading" | "entry" | "paragraph" | "fence" | "comment" | "rule" | "other";
  /** For an entry, the line on which its list starts. */
  list?: number;
}

interface Token {
  type: string;
  level: number;
  map: [number, number] | null;
  markup: string;
  content: string;
}

const TYPES: Record<string, BlockStart["type"]> = {
  heading_open: "heading",
  paragraph_open: "paragraph",
  fence: "fence",
  hr: "rule",
};
/** The raw HTML that no blank line ends, by how it starts. */
const HTML_ENDS: [RegExp, string][] = [
  [/^\s*<!--/, "-->"],
  [/^\s*<\?/, "?>"],
  [/^\s*<!\[CDATA\[/, "]]>"],
  [/^\s*<!/, ">"],
  [/^\s*<(script|pre|style|textarea)/i, "</$1>"],
];

const parser = new ParserBlock();
// A link's definition is then a paragraph, and has its lines like any other.
parser.ruler.disable("reference");

export function blockStarts(markdown: string): BlockStart[] {
  const starts: BlockStart[] = [];
  let list = 0;
  for (const { type, level, map, content } of tokensOf(markdown)) {
    if (!map) continue;
    const [line] = map;
    if (level === 1 && type === "list_item_open") starts.push({ line, type: "entry", list });
    else if (level > 0) continue;
    else if (type.endsWith("_list_open")) list = line;
    else if (type === "html_block" && /^\s*<!--(?:(?!-->)[^])*-->\s*$/.test(content)) {
      starts.push({ line, type: "comment" });
    } else starts.push({ line, type: TYPES[type] ?? "other" });
  }
  return starts;
}

/** The line that a text needs at its end, if a fence or a comment is left open and would swallow what follows. */
export function missingEnd(markdown: string): string | undefined {
  if (!/```|~~~|</.test(markdown)) return undefined;
  const last = tokensOf(`${markdown}\n\nend`).findLast(({ level, map }) => level === 0 && map)!;
  if (last.type === "fence") return last.markup;
  const [start, end] = HTML_ENDS.find(([start]) => last.type === "html_block" && start.test(last.content)) ?? [];
  return start && end && start.exec(last.content)![0].replace(start, end);
}

export function closed(markdown: string): string {
  const end = missingEnd(markdown);
  return end ? `${markdown}\n${end}` : markdown;
}

/** The ranges of lines, counted from 0 and without their ends, that code fences cover. */
export function fencedLines(markdown: string): [number, number][] {
  return tokensOf(markdown).flatMap(({ type, map }) => type === "fence" && map ? [map] : []);
}

/** Lines in which inline Markdown can't reach beyond the ends. */
export interface Stretch {
  kind: "prose" | "fence" | "code" | "html";
  source: string;
}

const STRETCHES: Record<string, Stretch["kind"]> = { fence: "fence", code_block: "code", html_block: "html" };

/** Splits a text wherever a block starts, however deep. Joined by line breaks, the parts are the text again. */
export function stretchesOf(markdown: string): Stretch[] {
  const kinds = new Map<number, Stretch["kind"]>([[0, "prose"]]);
  for (const { type, map } of tokensOf(markdown)) if (map) kinds.set(map[0], STRETCHES[type] ?? "prose");
  const lines = markdown.split("\n");
  const starts = [...kinds.keys()];
  return starts.map((start, i) => ({ kind: kinds.get(start)!, source: lines.slice(start, starts[i + 1]).join("\n") }));
}

function tokensOf(markdown: string): Token[] {
  const tokens: Token[] = [];
  parser.parse(markdown, { block: parser, options: { html: true, maxNesting: 100 } }, {}, tokens);
  return tokens;
}
