import { type Budget, cutTo, SEPARATOR } from "../util/budget.ts";

/** Something that may be left out, with the headings that it needs above it. */
export interface Piece {
  text: string;
  headings: readonly string[];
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

/**
 * Chooses what to keep, and gives each kept piece's text. Nothing of a tier is kept unless all of those before it are.
 * `shown` lists the top headings that are shown whatever happens.
 */
export function choose<P extends Piece>(tiers: Tier<P>[], budget: Budget, shown: readonly string[]): Map<P, string> {
  const { cost } = budget;
  const kept = new Map<P, string>();
  const paid = new Set(shown);
  let room = budget.limit;
  const trailsOf = ({ headings }: P): string[] => headings.map((_, i) => headings.slice(0, i + 1).join("\n"));
  const overhead = (piece: P): number =>
    trailsOf(piece).reduce(
      (sum, trail, i) => sum + (paid.has(trail) ? 0 : cost(piece.headings[i]!) + SEPARATOR),
      SEPARATOR,
    );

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
      for (const trail of trailsOf(piece)) paid.add(trail);
    }
    if (!tooBig) continue;
    const left = room - overhead(tooBig);
    // One that would fit somewhere else is better given there, whole.
    const neverFits = cost(tooBig.text) > budget.limit / 4;
    if (left >= MIN_CUT && neverFits) kept.set(tooBig, withFenceClosed(cutTo(tooBig.text, { limit: left - 8, cost })));
    break;
  }
  return kept;
}

/** Left open, a fence would swallow all that follows it. */
function withFenceClosed(text: string): string {
  const fences = text.match(/^ *(?:```|~~~)/gm) ?? [];
  return fences.length % 2 ? `${text}\n${fences.at(-1)}` : text;
}
