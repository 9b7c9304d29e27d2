import { bestOf, inverseFrequency, scoresFor } from "./bm25.ts";
import type { Index } from "./segment.ts";

const TERMS_ASKED = 16;
const MOST_RETURNED = 8;
/** A term that more texts have says little, and asking for it would make comparing all with all take quadratic time. */
const COMMONEST = 400;

/** The numbers of the few candidates in an index that may resemble a text, by its rarest terms. The likeliest first. */
export function similarTo(
  index: Index<unknown>,
  terms: Iterable<string>,
  isCandidate: (number: number) => boolean,
): number[] {
  const countOf = (term: string): number => index.postingsOf(term).size;
  const shared = [...terms].filter((term) => index.postingsOf(term).some(isCandidate)).sort((a, b) =>
    countOf(a) - countOf(b)
  );
  const asked = shared.slice(0, TERMS_ASKED).filter((term, i) => i === 0 || countOf(term) <= COMMONEST);
  const { matched, scores } = scoresFor(index, asked.map((term) => [term, inverseFrequency(index, term)]));
  return bestOf({ matched: matched.filter(isCandidate), scores }, MOST_RETURNED).map(([number]) => number);
}
