import { type Block, blocksOf } from "../../markdown/blocks.ts";
import { newHeading } from "../../markdown/heading.ts";
import { isSectionKey, SECTION_KEYS, SECTION_TITLES, type SectionKey } from "../../markdown/sections.ts";
import { markerOf } from "../../markdown/wording.ts";
import { tidyEntry } from "../../model/item.ts";
import { parseSummary, type Part, pathOf, type Summary, summaryOf } from "../../model/summary.ts";
import { addItems } from "../../model/summary_edits.ts";
import { Problem } from "../../util/problem.ts";
import { type Guard, rewriteSection, rewriteSummary, type Rewritten } from "../revise/rewrite.ts";

export interface Edit {
  content?: string;
  section?: SectionKey;
  replaceSection?: boolean;
}

export function isRewrite({ content, section }: Edit): boolean {
  return !section && Boolean(content?.trim());
}

/** The sections that a save replaces instead of adding to. */
export function replacedBy(edit: Edit): readonly SectionKey[] {
  if (isRewrite(edit)) return SECTION_KEYS;
  return edit.section && edit.replaceSection && edit.content !== undefined ? [edit.section] : [];
}

/** A save's content, under the headings that it is meant for. */
export function writtenBy({ content = "", section }: Edit): Summary {
  return section ? filedUnder(section, content) : parseSummary(content);
}

/** Applies one save's content. */
export function applyEdit(before: Summary, edit: Edit, guard: Guard): Rewritten {
  const { section, replaceSection } = edit;
  if (replaceSection && !section) throw new Problem("There is no section to replace.", "Name one with `section`.");
  const written = writtenBy(edit);
  if (isRewrite(edit)) return rewriteSummary(before, written, guard);
  if (section && replacedBy(edit).length) return rewriteSection(before, section, written, guard);
  return { summary: addItems(before, written), kept: [], isTooMany: false };
}

/** Content for one section. Our other headings in it go to their own sections; any other becomes a sub-heading. */
function filedUnder(key: SectionKey, content: string): Summary {
  const blocks = blocksOf(content).map(asEntry);
  const alone = summaryOf(blocks);
  const isDocument = alone.some(({ headings }) => headings[0]?.isTitle && headings.some(({ opens }) => opens));
  const own = newHeading(SECTION_TITLES[key], 2);
  const [section] = summaryOf([own])[0]!.headings;
  const parts = isDocument ? alone : summaryOf([own, ...blocks]);
  return parts.flatMap((part, i) => {
    const isParent = (parts[i + 1]?.headings.length ?? 0) > part.headings.length;
    if (!part.items.length && (isParent ? !isRepeated(parts, part) : part.headings.at(-1)?.opens)) return [];
    if (isSectionKey(part.section)) return [part];
    const headings = [section!, ...part.headings.filter(({ isTitle }) => !isTitle)];
    return [{ ...part, headings, path: pathOf(headings) }];
  });
}

function isRepeated(parts: Summary, part: Part): boolean {
  return !part.headings.at(-1)?.opens && parts.some((other) => other !== part && other.path === part.path);
}

/** Prose as one list entry, with every line indented under it, so that any reader takes it for one item. */
function asEntry(block: Block): Block {
  const { kind, source } = block;
  const isLedCode = kind === "other" && /^[^\s`~|><][^\n|]*:\n/.test(source);
  if (kind === "heading" || kind === "aside" || (kind === "other" && !isLedCode)) return block;
  const [first = "", ...rest] = (kind === "entry" ? tidyEntry(source) : `- ${source.trim()}`).split("\n");
  const margin = " ".repeat(markerOf(first).length);
  const isRagged = kind !== "entry" || rest.some((line) => /^(?:```|~~~)/.test(line));
  const lines = rest.map((line) => line && (isRagged || /^\S/.test(line)) ? margin + line : line);
  const entry = [first, ...lines].join("\n");
  const read = rest.length || kind !== "entry" ? blocksOf(entry) : [block];
  return read.length === 1 && read[0]!.kind === "entry" ? { kind: "entry", source: entry } : block;
}
