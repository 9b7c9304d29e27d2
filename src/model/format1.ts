import { MARKER, wordingOf } from "../markdown/wording.ts";
import { digest, linesOf, loose, oneLine } from "../util/text.ts";
import type { Item } from "./item.ts";
import type { Summary } from "./summary.ts";

// How version 0.7 reads a summary. Teammates may still run it, so a retraction is written in its terms, and one of its
// own may name a part of what is now one item. This must stay as that version has it.

const RULE = /^[-*_](?: *[-*_]){2,}$/;
const FENCE = /^(?:(`{3,})[^`]*|(~{3,})[^~]*)$/;
const FRENCH: Record<string, string> = {
  "contraintes": "constraints",
  "etat": "state",
  "questions ouvertes": "open-questions",
  "prochaines etapes": "next-steps",
};
const KEYS = ["decisions", "constraints", "state", "open-questions", "next-steps"];

/** A section as that version has it. The title is "" before any heading. */
export interface Format1Section {
  name: string;
  title: string;
}

/** For each part, the section that version takes it for. */
export function format1Sections(summary: Summary): Format1Section[] {
  let section: Format1Section = { name: "", title: "" };
  let level = 0;
  return summary.map(({ headings }) => {
    const found = headingOf(headings.at(-1)?.source.trim() ?? "");
    if (!found) return section;
    const key = keyOf(found.title);
    const isNested = found.level > 2 && found.level > level;
    const opensAnyway = key && (key === "decisions" || key === "constraints" || !KEYS.includes(section.name));
    if (isNested && !opensAnyway) return section;
    level = found.level;
    section = { name: key ?? `#${loose(oneLine(found.title))}`, title: found.title };
    return section;
  });
}

/** The wordings of the items that version sees in one of ours. To it, the details are part of the wording. */
export function format1Wordings({ source }: Item): string[] {
  return format1Blocks(source).map(wordingOf);
}

/** Its ids for an item, which is how a thread's front matter says who added what. */
export function format1Ids(section: Format1Section, item: Item): string[] {
  return format1Wordings(item).map((wording) => digest(`${section.name}\n${wording}`));
}

function keyOf(title: string): string | undefined {
  const words = oneLine(loose(title).replace(/[-_*:#]/g, " "));
  return KEYS.find((key) => key.replace("-", " ") === words) ??
    (Object.hasOwn(FRENCH, words) ? FRENCH[words] : undefined);
}

function isEntry(item: string): boolean {
  return MARKER.test(item) && !RULE.test(item);
}

function headingOf(line: string): { level: number; title: string } | undefined {
  const match = line[0] === "#" && /^(#{1,6})(?!#)([^\n]+)$/.exec(line);
  if (!match) return undefined;
  const title = match[2]!.trim();
  return /^[ \t]/.test(match[2]!) || keyOf(title) ? { level: match[1]!.length, title } : undefined;
}

/** Headings, top-level list entries and paragraphs, in order. Nothing inside a code fence starts a block. */
export function format1Blocks(markdown: string): string[] {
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
