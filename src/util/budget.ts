import { sumOf } from "./lists.ts";
import { clip } from "./text.ts";
import { closed } from "../markdown/commonmark.ts";

export interface Budget {
  limit: number;
  /** Additive: the cost of two texts joined is the sum of theirs. */
  cost: (text: string) => number;
}

/** Something that may be left out, with the headings that it needs above it. */
export interface Piece {
  text: string;
  headings: readonly { text: string }[];
}

export interface Tier<P extends Piece> {
  pieces: readonly P[];
  /** Whether a piece that is too big is passed over for later ones, instead of ending the tier. A huge one always is. */
  skips?: boolean;
  /** The most that it may cost, even where there is more room. */
  limit?: number;
}

/** A cut piece is only worth showing if this much of it is left. */
const MIN_CUT = 400;
const SEPARATOR = 2;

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

/**
 * Chooses what to keep, and gives each kept piece's text. Nothing of a tier is kept unless all of those before it are.
 * `paid` lists the headings that are shown whatever happens.
 */
export function choose<P extends Piece>(tiers: Tier<P>[], budget: Budget, paid: Set<unknown>): Map<P, string> {
  const { cost } = budget;
  const kept = new Map<P, string>();
  let room = budget.limit;
  const overhead = ({ headings }: P): number =>
    headings.reduce((sum, heading) => sum + (paid.has(heading) ? 0 : cost(heading.text) + SEPARATOR), SEPARATOR);

  for (const { pieces, skips, limit = Infinity } of tiers) {
    room = Math.min(room, limit);
    let tooBig: P | undefined;
    for (const piece of pieces) {
      const price = overhead(piece) + cost(piece.text);
      if (price > room) {
        tooBig ??= piece;
        if (skips || price > budget.limit / 4) continue;
        break;
      }
      room -= price;
      kept.set(piece, piece.text);
      for (const heading of piece.headings) paid.add(heading);
    }
    if (!tooBig) continue;
    const left = room - overhead(tooBig);
    // One that would fit somewhere else is better given there, whole.
    const neverFits = cost(tooBig.text) > budget.limit / 4;
    if (left >= MIN_CUT && neverFits) kept.set(tooBig, closed(cutTo(tooBig.text, { limit: left - 8, cost })));
    break;
  }
  return kept;
}

/** What is left of a hook's budget for another paragraph after these. */
export function roomAfter(budget: Budget | undefined, ...texts: (string | undefined)[]): number {
  return budget ? budget.limit - sumOf(texts, (text) => text ? budget.cost(text) + SEPARATOR : 0) : 0;
}
