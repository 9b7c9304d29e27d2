import { dateIn, type SourceText, stemOf } from "./extraction.ts";
import { type Chapter, parseMarkdown, tableIn } from "./parsed_markdown.ts";
import { DECISION, labelBefore, labelOf, statementsIn, STATUS, valuesOf } from "./record_facts.ts";
import { standingOf } from "./record_status.ts";
import { hasEnded } from "./status_words.ts";

export const LOG_NAME = /^(?:adrs?|(?:[a-z]+[-_ ])?decisions?(?:[-_ ]?(?:log|records))?)$/i;

/** Whether a file has many decisions, each under a heading of its own. */
export function isDecisionLog({ source, text }: SourceText): boolean {
  if (!LOG_NAME.test(stemOf(source))) return false;
  const { chapters } = parseMarkdown(text);
  const labels = chapters.flatMap(({ title, blocks }) => [
    labelOf(title),
    ...blocks.flatMap((block) => block.split("\n").map(labelBefore)),
  ]);
  // One record may well have both "Decision Outcome" and "Chosen option".
  const isRepeated = (label: RegExp): boolean => labels.some((each, i) => label.test(each) && labels.indexOf(each) < i);
  return isRepeated(DECISION) || isRepeated(STATUS) || chapters.some(({ title, level }) => level > 1 && dateIn(title));
}

/** What an entry states as its status, on a line or under a sub-heading. Several lines of that kind are a list's. */
export function statusOfEntry(chapters: readonly Chapter[], index: number): string[] {
  const entry = chapters[index]!;
  const own = statementsIn({ blocks: entry.blocks.filter((block) => !isWholeEntry(block)) }).filter((fact) =>
    valuesOf([fact], STATUS).length || /^super[sc]ee?ded by/i.test(fact)
  );
  for (let i = index + 1; i < chapters.length && chapters[i]!.level > entry.level; i++) {
    const below = chapters[i]!;
    if (below.trail.length !== entry.trail.length + 1) continue;
    if (STATUS.test(labelOf(below.title))) own.push(`status: ${statementsIn(below).join("\n")}`);
  }
  return valuesOf(own, STATUS).length > 1 ? [] : own;
}

/** As opposed to one of an entry's fields. */
function isWholeEntry(block: string): boolean {
  return /^[-*+] .*\n\s+[-*+] /.test(block) || (tableIn(block)?.[0]?.length ?? 0) > 2;
}

/** A log may be a table or a list, in which each entry has its status. */
export function isEndedRow(block: string): boolean {
  const status = /^[-*+] [^]*?\bstatus\W*:([^,\n]+)/i.exec(block)?.[1] ?? "";
  return hasEnded(standingOf([`status: ${status}`], []));
}
