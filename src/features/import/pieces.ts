import { dateIn } from "./extraction.ts";
import { DATE, DECISION, labelBefore } from "./record_facts.ts";

/** Short blocks under one heading are gathered into an item of about this size. */
const GATHERED = 700;
/** One may grow to this to keep a decision's reason. */
const WITH_REASON = 3_500;
const DATED = /^\W*\d{4}-\d\d-\d\d/;
export const REASON = /^(?:rationale|why|reasons?|reasoning|justification)$/;

/**
 * The blocks under a heading, gathered. A lead-in stays with what follows it. In a log's entry, which has a date or a
 * "Decision", the reason goes with the decision.
 */
export function piecesOf(blocks: readonly string[], isEntry: boolean): string[] {
  const pieces: string[] = [];
  let decision = isEntry ? 0 : undefined;
  let isInReason = false;
  for (const block of blocks) {
    const label = labelBefore(block.split("\n")[0]!);
    const isDated = DATED.test(block);
    isInReason = !isDated && (REASON.test(label) || (isInReason && !/^\W*\*\*[^*]+(?::\*\*|\*\*:)/.test(block)));
    const last = pieces.at(-1);
    if (isInReason && decision !== undefined && (pieces[decision]?.length ?? Infinity) + block.length <= WITH_REASON) {
      pieces[decision] += `\n${block}`;
      continue;
    }
    const joins = last !== undefined && !isDated && (last.length + block.length <= GATHERED || /[:：]\**$/.test(last));
    if (joins) pieces[pieces.length - 1] += `\n${block}`;
    else pieces.push(block);
    if (isDated || DECISION.test(label)) decision = pieces.length - 1;
  }
  return pieces;
}

/** The date that a text opens with, or gives on a line of its own. */
export function dateOpening(text: string): string | undefined {
  return dateIn(/^\W*\d{4}-\S+/.exec(text)?.[0] ?? text.split("\n").find((line) => DATE.test(labelBefore(line))));
}
