import { linesOf } from "../util/text.ts";
import { type BlockStart, blockStarts, closed } from "./commonmark.ts";
import { withoutDetails } from "./details.ts";
import { sectionNamed } from "./sections.ts";

/** A heading, or what will be an item, as it is written. */
export interface Block {
  /** `list` is a lead-in with its list. An `aside` is a comment or a horizontal rule. */
  readonly kind: "heading" | "entry" | "paragraph" | "list" | "other" | "aside";
  readonly source: string;
  /** Only while it is in the text that it was read from. */
  readonly position?: Position;
}

/** A block's number in its text, and what lies between it and its neighbours there. */
export interface Position {
  readonly index: number;
  readonly before: string;
  readonly after: string;
}

/** CommonMark's way to end a list. It stands wherever two blocks would otherwise be read as one. */
const SEPARATOR = "<!-- -->";
const BLANK = "\n\n";
/** A longer list is a section's worth of items, whatever introduces it. */
const LONGEST_LED_LIST = 4_000;
const BOLD_LINE = /^(\*\*|__)([^*_\n]+)\1[ \t]*:?[ \t]*$/;

interface Span extends BlockStart {
  /** The line after its last that isn't blank. */
  end: number;
}

/** Splits Markdown into blocks. Joining them again gives the same text, but for blank lines at its two ends. */
export function blocksOf(markdown: string): Block[] {
  const lines = linesOf(markdown);
  while (lines.length && !lines.at(-1)!.trim()) lines.pop();
  const starts = blockStarts(lines.map(asCommonMark).join("\n"));
  const spans = starts.map((start, i): Span => {
    let end = starts[i + 1]?.line ?? lines.length;
    while (end > start.line + 1 && !lines[end - 1]!.trim()) end--;
    return { ...start, end };
  });
  const textOf = (from: number, to: number): string =>
    to === from + 1 ? lines[from]! : lines.slice(from, to).join("\n");

  const groups: { kind: Block["kind"]; line: number; end: number; source: string; list?: number }[] = [];
  let isSeparated = false;
  for (const [i, span] of spans.entries()) {
    const source = textOf(span.line, span.end);
    const last = isSeparated ? undefined : groups.at(-1);
    isSeparated = source.trim() === SEPARATOR;
    if (isSeparated) continue;
    const listSize = (): number => textOf(span.line, spans.findLast(({ list }) => list === span.list)!.end).length;
    const isLed = span.type === "entry" && last?.kind !== "entry" && indentOf(source) < 2;
    const joins = last && continues(last, span.type, source, last.end === span.line) &&
      (!isLed || (last.kind === "list" ? spans[i - 1]!.list === span.list : listSize() <= LONGEST_LED_LIST));
    if (!joins) groups.push({ kind: kindOf(span.type), line: span.line, end: span.end, source });
    else {Object.assign(last, {
        kind: joinedKind(last.kind, span.type),
        end: span.end,
        source: textOf(last.line, span.end),
      });}
  }

  const gaps = groups.map(({ end }, i) => ["", ...lines.slice(end, groups[i + 1]?.line ?? end), ""].join("\n"));
  return groups.map(({ kind, source }, index) => {
    const isLast = index === groups.length - 1;
    const position = { index, before: gaps[index - 1] ?? BLANK, after: isLast ? BLANK : gaps[index]! };
    return { kind, source: isLast && kind !== "heading" ? closed(source) : source, position };
  });
}

/** Blocks that were neighbours keep what was between them. Others get what keeps each as it is. */
export function joinBlocks(blocks: readonly Block[]): string {
  return blocks.map((block, i) => i ? gapBetween(blocks[i - 1]!, block) + block.source : block.source).join("");
}

/** The words of a line that is all in bold. */
export function boldWords(line: string): string | undefined {
  return BOLD_LINE.exec(line)?.[2];
}

export function indentOf(source: string): number {
  return source[0] === " " || source[0] === "\t" ? /^[ \t]*/.exec(source)![0].replaceAll("\t", "    ").length : 0;
}

/** What people type for a bullet or a section's heading, though CommonMark wouldn't take it for one. */
function asCommonMark(line: string): string {
  if (line[0] === "-") return line;
  const title = line[0] === "#" ? /^#{1,6}([^#\s].*)$/.exec(line)?.[1] : boldWords(line);
  return title && sectionNamed(title) ? "# section" : line.replace(/^([ \t]*)•(?=[ \t])/, "$1-");
}

/** Whether a block belongs to the item before it. */
function continues(last: Block, type: BlockStart["type"], source: string, isAdjacent: boolean): boolean {
  if (last.kind === "heading" || last.kind === "aside" || type === "heading") return false;
  if (type === "comment" && !withoutDetails(source).trim()) return true;
  const isIndented = indentOf(source) >= indentOf(last.source) + 2;
  if (last.kind === "entry") return isIndented || (type === "fence" && leadsIn(last));
  if (last.kind === "list") return isIndented || (type === "entry" && !/\}\s+-->$/.test(last.source.slice(-40)));
  if (last.kind !== "paragraph" || type === "comment" || type === "rule" || type === "paragraph") return false;
  return isAdjacent || leadsIn(last);
}

function leadsIn({ source }: Block): boolean {
  const text = withoutDetails(source).trim();
  return /[:：][*_]*$/.test(text.slice(-5)) || BOLD_LINE.test(text);
}

function kindOf(type: BlockStart["type"]): Block["kind"] {
  if (type === "comment" || type === "rule") return "aside";
  return type === "fence" ? "other" : type;
}

function joinedKind(kind: Block["kind"], added: BlockStart["type"]): Block["kind"] {
  if (kind !== "paragraph" || added === "comment") return kind;
  return added === "entry" ? "list" : "other";
}

function gapBetween(first: Block, second: Block): string {
  const [one, two] = [first.position, second.position];
  if (one && two && one.index + 1 === two.index) return two.before;
  if (wouldJoin(first, second)) return BLANK + SEPARATOR + BLANK;
  const plain = (gap: string | undefined, otherwise: string): string => gap && !gap.trim() ? gap : otherwise;
  if (first.kind === "entry" && second.kind === "entry") return plain(one && two?.before, "\n");
  if (first.kind === "heading" && first.source[0] === "#" && second.kind === "entry") return plain(one?.after, BLANK);
  return first.kind === "entry" && second.kind === "heading" && second.source[0] === "#"
    ? plain(two?.before, BLANK)
    : BLANK;
}

function wouldJoin(first: Block, second: Block): boolean {
  if (first.kind === "heading") return false;
  const isIndented = indentOf(second.source) >= 2;
  if (isIndented && (first.kind !== "entry" || second.kind !== "entry")) return true;
  if (second.kind === "heading") return false;
  if (first.kind === "list") return second.kind === "entry";
  if (first.kind === "entry") {
    return continues(first, /^\s*(?:```|~~~)/.test(second.source) ? "fence" : "other", second.source, false);
  }
  return first.kind === "paragraph" && (second.kind === "entry" || second.kind === "other") && leadsIn(first);
}
