import { flattened } from "./flatten.ts";
import { type Chapter, isCode, type ParsedMarkdown, rowsOrWhole, tableIn } from "./parsed_markdown.ts";
import { CONTEXT, DATE, DECISION, labelBefore, labelledCells, labelOf, statementsIn, STATUS } from "./record_facts.ts";

export const LONGEST_DIGEST = 700;
/** What a record that has no "Decision" calls it. */
const PROPOSAL =
  /\b(?:decisions?|decided|propos\w+|solution|resolution|recommend\w+|conclusion|chosen|approach|policy)\b/;
const PREAMBLE =
  /\b(?:motivation|introduction|overview|issue|drivers|options|alternatives|considered|rejected|history)\b/;

/** Some of a record's text, under the labels that lead to it. */
interface Passage {
  labels: string[];
  text: string;
}

/** What a record decided, first, since a digest has room for little more. Empty if it has no text. */
export function bodyOf(markdown: ParsedMarkdown, title: string): string {
  const decision = textUnder(markdown, DECISION);
  if (decision) return [decision, labelled("Context", textUnder(markdown, CONTEXT))].join("\n");
  const passages = passagesOf(markdown);
  const joined = (some: readonly Passage[]): string => some.map(({ text }) => text).join("\n");
  const ranked = passages.toSorted((a, b) => rankOf(a) - rankOf(b));
  const upToBest = passages.slice(0, passages.indexOf(ranked[0]!) + 1);
  const fits = flattened(`${title}: ${joined(upToBest)}`).length <= LONGEST_DIGEST;
  return joined(fits ? passages : ranked);
}

export function chapterNamed({ chapters }: ParsedMarkdown, name: RegExp): Chapter | undefined {
  return chapters.find(({ title }) => name.test(labelOf(title)));
}

/** With what is under its sub-headings, and without code. */
function textUnder(markdown: ParsedMarkdown, name: RegExp): string {
  const own = chapterNamed(markdown, name);
  if (!own) return "";
  const after = markdown.chapters.slice(markdown.chapters.indexOf(own) + 1);
  const end = after.findIndex(({ level }) => level <= own.level);
  const below = after.slice(0, end < 0 ? undefined : end)
    .map((chapter) => labelled(chapter.title, proseIn(chapter.blocks).join("\n")) || chapter.title);
  return [...proseIn(own.blocks), ...below].join("\n");
}

/** For a record whose headings we don't know. A line such as `**Decision:** …` starts a passage as a heading does. */
function passagesOf({ chapters }: ParsedMarkdown): Passage[] {
  return chapters.filter(({ title }) => !isFact(title)).flatMap(({ title, trail, blocks }, i) => {
    const labels = trail.slice(chapters[1]?.level === 1 ? 1 : 0).map(labelOf);
    const passages: Passage[] = [];
    for (const block of proseIn(blocks.flatMap(withoutMetadata)).flatMap(splitAtLabels)) {
      if (isFact(block) || isFact(statementsIn({ blocks: [block] })[0] ?? "status")) continue;
      const last = passages.at(-1);
      if (last && !opensPassage(block)) last.text += `\n${block}`;
      else {
        const text = i > 1 && !last ? labelled(title, block) : block;
        passages.push({ labels: opensPassage(block) ? [labelBefore(block)] : labels, text });
      }
    }
    return passages;
  });
}

function rankOf({ labels }: Passage): number {
  if (labels.some((label) => DECISION.test(label))) return 0;
  if (labels.some((label) => CONTEXT.test(label) || PREAMBLE.test(label))) return 3;
  if (labels.some((label) => PROPOSAL.test(label))) return 1;
  return labels.some((label) => /consequences|references|links/.test(label)) ? 4 : 2;
}

function isFact(text: string): boolean {
  return [STATUS, DATE].some((name) => name.test(labelOf(text.split(/[:：]/)[0]!)));
}

function opensPassage(line: string): boolean {
  const label = labelBefore(line);
  return DECISION.test(label) || CONTEXT.test(label) || /^(?:proposal|solution)$/.test(label);
}

function splitAtLabels(block: string): string[] {
  const parts: string[] = [];
  for (const line of block.split("\n")) {
    parts.push(parts.length && !opensPassage(line) ? `${parts.pop()}\n${line}` : line);
  }
  return parts;
}

/** Of a table about the record itself, only a cell with the decision or its context is text. */
function withoutMetadata(block: string): string[] {
  const table = tableIn(block);
  const cells = table ? labelledCells(table) : [];
  const isMetadata = cells.some((cell) => isFact(cell) || /^(?:authors?|deciders?|owners?)$/.test(labelBefore(cell)));
  return isMetadata ? cells.filter(opensPassage) : [block];
}

function proseIn(blocks: readonly string[]): string[] {
  return blocks.filter((block) => !isCode(block)).flatMap(rowsOrWhole);
}

function labelled(label: string, text: string): string {
  return text && `${label}: ${text}`;
}
