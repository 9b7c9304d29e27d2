import { COUNTS } from "./postings.ts";
import type { Index } from "./segment.ts";

/** BM25's usual values: how soon repeating a word stops counting, and how much a text's length counts against it. */
const K1 = 1.2;
const B = 0.75;

export interface Scores {
  /** The numbers of the things that have any of the terms. */
  matched: number[];
  /** For every thing in the index. */
  scores: Float64Array;
}

/** How well the things in an index match these terms. A weight says all that a term is worth, its rarity included. */
export function scoresFor(index: Index<unknown>, weights: Iterable<readonly [string, number]>): Scores {
  const { lengths, meanLength } = index;
  const scores = new Float64Array(lengths.length);
  const matched: number[] = [];
  for (const [term, weight] of weights) {
    const { list, size } = index.postingsOf(term);
    for (let i = 0; i < size; i++) {
      const count = list[i]! % COUNTS;
      const item = (list[i]! - count) / COUNTS;
      const saturation = count * (K1 + 1) / (count + K1 * (1 - B + B * lengths[item]! / meanLength));
      if (!scores[item]) matched.push(item);
      scores[item]! += weight * saturation;
    }
  }
  return { matched, scores };
}

/** BM25's usual weight for a term: the fewer things have it, the more. */
export function inverseFrequency(index: Index<unknown>, term: string): number {
  const { size } = index.postingsOf(term);
  return Math.log(1 + (index.lengths.length - size + 0.5) / (size + 0.5));
}

/** The highest first. Of two that match alike, the later in its file is the newer. */
export function bestOf({ matched, scores }: Scores, most: number): [number, number][] {
  const least = new Float64Array(matched.map((item) => scores[item]!)).sort().at(-most) ?? 0;
  const best = matched.filter((item) => scores[item]! >= least).sort((a, b) => scores[b]! - scores[a]! || b - a);
  return best.slice(0, most).map((item) => [item, scores[item]!]);
}
