import { sumOf } from "./lists.ts";
import { clip } from "./text.ts";

export interface Budget {
  limit: number;
  /** Additive: the cost of two texts joined is the sum of theirs. */
  cost: (text: string) => number;
}

/** The blank line between two paragraphs. */
export const SEPARATOR = 2;

export const UNLIMITED: Budget = unitBudget(Infinity);

/** A budget in UTF-16 units. */
export function unitBudget(units: number): Budget {
  return { limit: units, cost: (text) => text.length };
}

export function tokenBudget(tokens: number): Budget {
  return { limit: tokens * 4, cost: quarterTokens };
}

/** An estimate: four Latin characters to a token, and one token for each unit of CJK or emoji. */
export function estimateTokens(text: string): number {
  return Math.ceil(quarterTokens(text) / 4);
}

function quarterTokens(text: string): number {
  return text.length + 3 * (text.length - text.replace(/[\u2e80-\uffff]+/g, "").length);
}

/** The start of a text that costs at most `limit`. */
export function cutTo(text: string, { limit, cost }: Budget): string {
  let cut = clip(text, limit);
  while (cut && cost(cut) > limit) cut = clip(text, Math.floor(cut.length * limit / cost(cut)));
  return cut;
}

/** What is left of a hook's budget for another paragraph after these. */
export function roomAfter(budget: Budget | undefined, ...texts: (string | undefined)[]): number {
  return budget ? budget.limit - sumOf(texts, (text) => text ? budget.cost(text) + SEPARATOR : 0) : 0;
}
