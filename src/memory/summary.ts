import { linesOf, loose, oneLine } from "../util/text.ts";
import { type Item, itemIn, MARKER } from "./item.ts";
import { isLasting, isSectionKey, SECTION_TITLES, type SectionKey, sectionKeyOf } from "./sections.ts";

export interface Section {
  /** A section key; "" for the text before any heading; `#` and the words of any other heading. */
  readonly name: string;
  readonly heading: string;
  /** Markdown, each a list entry with its indented lines, a paragraph or a sub-heading. */
  readonly items: readonly Item[];
}

export type Summary = readonly Section[];

const RULE = /^[-*_](?: *[-*_]){2,}$/;
const FENCE = /^(?:(`{3,})[^`]*|(~{3,})[^~]*)$/;

/** Splits Markdown into sections and items. Rendering the result loses no word, only irregular spacing. */
export function parseSummary(markdown: string): Summary {
  let section = { name: "", heading: "", items: [] as Item[] };
  const sections = [section];
  let level = 0;
  for (const block of blocksOf(markdown)) {
    const opened = sectionOpenedBy(block, section.name, level);
    if (!opened) {
      section.items.push(itemIn(section.name, block));
      continue;
    }
    level = opened.level;
    const earlier = sections.find(({ name }) => name === opened.name);
    section = earlier ?? { name: opened.name, heading: opened.heading, items: [] };
    if (!earlier) sections.push(section);
  }
  return sections.filter(({ name, items }) => name || items.length);
}

export function renderSummary(summary: Summary): string {
  return summary.map(({ heading, items }) =>
    [heading, renderItems(items.map(({ text }) => text))].filter(Boolean).join("\n\n")
  )
    .filter(Boolean).join("\n\n");
}

export function renderItems(items: readonly string[]): string {
  return items.map((item, i) => i === 0 ? item : (isEntry(item) && isEntry(items[i - 1]!) ? "\n" : "\n\n") + item)
    .join("");
}

export function sectionOf(key: SectionKey, texts: readonly string[]): Section {
  return { name: key, heading: `## ${SECTION_TITLES[key]}`, items: texts.map((text) => itemIn(key, text)) };
}

/** The items of one section, or of all. */
export function itemsOf(summary: Summary, name?: string): readonly Item[] {
  return summary.flatMap((section) => name === undefined || section.name === name ? section.items : []);
}

/** A paragraph as a list entry. Entries, sub-headings, tables and code stay as they are. */
export function asEntry(item: string): string {
  if (isEntry(item) || headingOf(item) || /^(?:```|~~~|\|)/.test(item) || RULE.test(item)) return item;
  return `- ${item.replace(/\n(?=[^\n])/g, "\n  ")}`;
}

export function markerOf(item: string): string {
  return isEntry(item) ? MARKER.exec(item)![0] : "";
}

function isEntry(item: string): boolean {
  return MARKER.test(item) && !RULE.test(item);
}

function headingOf(line: string): { level: number; title: string } | undefined {
  const match = line[0] === "#" && /^(#{1,6})(?!#)([^\n]+)$/.exec(line);
  if (!match) return undefined;
  const title = match[2]!.trim();
  return /^[ \t]/.test(match[2]!) || sectionKeyOf(title) ? { level: match[1]!.length, title } : undefined;
}

/** A heading opens a section unless it is a sub-heading of the current one, as `### State` is under `## Decisions`. */
function sectionOpenedBy(
  block: string,
  current: string,
  currentLevel: number,
): { name: string; heading: string; level: number } | undefined {
  const found = headingOf(block);
  if (!found) return undefined;
  const { level, title } = found;
  const key = sectionKeyOf(title);
  const isNested = level > 2 && level > currentLevel;
  if (isNested && !(key && (isLasting(key) || !isSectionKey(current)))) return undefined;
  return { name: key ?? `#${loose(oneLine(title))}`, heading: `${level === 1 && !key ? "#" : "##"} ${title}`, level };
}

/** Headings, top-level list entries and paragraphs, in order. Nothing inside a code fence starts a block. */
function blocksOf(markdown: string): string[] {
  const blocks: string[][] = [];
  let kind: "entry" | "paragraph" | "heading" = "heading";
  let margin = 0;
  let afterBlank = false;
  let fence: { mark: string; indent: string } | undefined;

  for (const raw of linesOf(markdown.trimEnd())) {
    const text = raw.trim();
    const indent = raw.slice(0, raw.length - raw.trimStart().length).replaceAll("\t", "    ");
    const block = blocks.at(-1)!;
    if (fence) {
      block.push(raw.slice(Math.min(margin, raw.search(/[^ ]|$/))));
      if (text.startsWith(fence.mark) && /^(?:`+|~+)$/.test(text)) fence = undefined;
      continue;
    }
    if (!text) {
      afterBlank = true;
      continue;
    }
    const entry = isEntry(text);
    if (kind === "entry" && indent.length > margin + (entry ? 1 : 0)) {
      block.push(...afterBlank ? [""] : [], indent.slice(margin) + text);
    } else if (entry) {
      [kind, margin] = ["entry", indent.length];
      blocks.push([text.replace(MARKER, (marker) => /\d/.test(marker) ? `${marker.trim()} ` : "- ")]);
    } else if (headingOf(text)) {
      [kind, margin] = ["heading", 0];
      blocks.push([text]);
    } else if (kind === "paragraph" && !afterBlank) {
      block.push(indent.slice(margin) + text);
    } else {
      // Left indented, a paragraph would become part of any entry that is later written before it.
      [kind, margin] = ["paragraph", indent.length];
      blocks.push([text]);
    }
    afterBlank = false;
    const opening = FENCE.exec(entry ? text.replace(MARKER, "") : text);
    if (opening) fence = { mark: opening[1] ?? opening[2]!, indent: kind === "entry" ? "  " : "" };
  }
  // Left open, a fence would swallow every heading that is written after it.
  if (fence) blocks.at(-1)!.push(fence.indent + fence.mark);
  return blocks.map((lines) => lines.join("\n"));
}

export function itemIds(summary: Summary): string[] {
  return itemsOf(summary).map(({ id }) => id);
}
