import { type Block, blocksOf, joinBlocks } from "../markdown/blocks.ts";
import { chainAfter, type Heading, headingWords, newHeading } from "../markdown/heading.ts";
import { type Item, itemFrom, placedAt, type UnderHeadings } from "./item.ts";
import {
  isSectionKey,
  SECTION_TITLES,
  type SectionKey,
  sectionNamed,
  sectionQualifiedBy,
} from "../markdown/sections.ts";

/** A heading and the items directly under it, or the items before any heading. */
export interface Part extends UnderHeadings {
  /** The headings that it is under, outermost first, ending with its own. */
  readonly headings: readonly Heading[];

  readonly items: readonly Item[];
}

/** Markdown in its written order. Rendering it gives back what was read. */
export type Summary = readonly Part[];

/** `canHaveTitle` is false for an extract, where a lone top heading is still one among several. */
export function parseSummary(markdown: string, canHaveTitle = true): Summary {
  return summaryOf(blocksOf(markdown), canHaveTitle);
}

export function summaryOf(blocks: readonly (Block | Item)[], canHaveTitle = true): Summary {
  const title = canHaveTitle ? titleAmong(blocks) : undefined;
  let part = partUnder([]);
  const parts = [part];
  for (const block of blocks) {
    if (block.kind === "heading") {
      part = partUnder(chainAfter(part.headings, block, block === title));
      parts.push(part);
    } else part.items.push("key" in block ? placedAt(block, part) : itemFrom(block, part));
  }
  return parts[0]!.items.length ? parts : parts.slice(1);
}

export function blocksIn(summary: Summary): (Heading | Item)[] {
  return summary.flatMap(({ headings, items }) => [...headings.slice(-1), ...items]);
}

/** As it is stored. */
export function renderSummary(summary: Summary): string {
  return joinBlocks(blocksIn(summary));
}

/** The items of one section, or of all. */
export function itemsOf(summary: Summary, section?: string): Item[] {
  return summary.flatMap((part) => section === undefined || part.section === section ? part.items : []);
}

/** Entries for one section. */
export function sectionOf(key: SectionKey, entries: readonly string[]): Summary {
  return summaryOf([
    newHeading(SECTION_TITLES[key], 2),
    ...entries.map((source): Block => ({ kind: "entry", source })),
  ]);
}

/** The headings that say what a part is about: not the summary's title, nor a section that another has overridden. */
export function trailIn(headings: readonly Heading[]): Heading[] {
  const opener = headings.findLast(({ opens }) => opens);
  return headings.filter((heading, i) =>
    heading.isTitle ? i === headings.length - 1 : !heading.opens || heading === opener
  );
}

export function pathOf(trail: readonly Heading[]): string {
  return trail.map(({ name }) => name).join("\n");
}

/** The titles of a part's sub-headings and areas, for showing an item away from them. */
export function topicsOf({ headings }: Part): string[] {
  return trailIn(headings).filter(({ name, isTitle }) => !isSectionKey(name) && !isTitle).map(({ title }) => title);
}

function partUnder(headings: readonly Heading[]): Part & { items: Item[] } {
  const trail = trailIn(headings);
  const free = headings.findLast(({ level }) => level <= 2)?.name ?? "";
  const section = headings.findLast(({ opens }) => opens)?.opens ?? free;

  return { headings, section, path: pathOf(trail), items: [] };
}

/** A first heading is the title if it is the only one of the top level that is no section's. */
function titleAmong(blocks: readonly Block[]): Block | undefined {
  const headings = blocks.filter(({ kind }) => kind === "heading");
  const tops = headings.filter(({ source }) => {
    const { level, title } = headingWords(source);
    return level === 1 && !sectionNamed(title) && !sectionQualifiedBy(title);
  });
  return tops.length === 1 && tops[0] === headings[0] ? tops[0] : undefined;
}
