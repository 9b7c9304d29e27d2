import { isFiller } from "./common_words.ts";
import { wordsIn } from "./terms.ts";

/** From 0 to 1: the share of their terms that two texts have in common, or of the shorter's if that has several. */
export function resemblance(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const [fewer, more] = a.size <= b.size ? [a, b] : [b, a];
  let shared = 0;
  for (const term of fewer) if (more.has(term)) shared++;
  const contained = fewer.size >= 3 ? 0.7 * shared / fewer.size : 0;
  return Math.max(2 * shared / (a.size + b.size || 1), contained);
}

export function termSet(text: string): Set<string> {
  return new Set(wordsIn(text).filter(({ plain }) => !isFiller(plain)).map(({ term }) => term));
}
