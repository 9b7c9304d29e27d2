import { isFiller } from "../../language/common_words.ts";
import { type Word, wordsIn } from "../../language/terms.ts";
import { distinctBy } from "../../util/lists.ts";
import { clip, loose, oneLine } from "../../util/text.ts";
import { inverseFrequency, scoresFor } from "../../view/bm25.ts";
import type { Index } from "../../view/segment.ts";

const MAX_TERMS = 12;
const EXCERPT = 280;
/** How much less a word counts that only begins with one that was asked for, and how much more the whole phrase does. */
const BY_PREFIX = 0.5;
const BY_PHRASE = 4;
const SHORTEST_PREFIX = 3;
/** The score of a text that has the phrase, though none of the index's words. */
const LITERAL = 0.1;

/** What someone searches for. Unlike a prompt, every word of it is meant. */
export class Query {
  readonly words: readonly Word[];
  /** What a text must have for one of the words to be in it, in any form. */
  readonly #roots: string[];
  readonly #phrase: string;

  constructor(text: string) {
    const all = distinctBy(wordsIn(text.slice(0, 1_000)), ({ term }) => term);
    const telling = all.filter(({ plain }) => !isFiller(plain));
    this.words = (telling.length ? telling : all).slice(0, MAX_TERMS);
    this.#roots = this.words.filter(({ isName }) => !isName).map(({ term }) => fold(term).replace(/(?<=..)[ie]$/, ""));
    this.#phrase = fold(oneLine(text));
  }

  /** False only if nothing in the text can match. */
  mayMatch(text: string): boolean {
    const folded = fold(text);
    return this.#roots.some((root) => folded.includes(root));
  }

  /** Of more texts than are worth indexing, those with the phrase, then with the rarest words, then in the order given. */
  shortlist<T extends { text: string; weight: number }>(candidates: readonly T[], most: number): T[] {
    const found = distinctBy(candidates.filter(({ text }) => this.mayMatch(text)), ({ text }) => text).map(
      (candidate) => {
        const folded = fold(candidate.text);
        // A word counts for more where it starts one.
        const matches = this.#roots.map((root): number =>
          wordStart(folded, root) >= 0 ? 4 : folded.includes(root) ? 1 : 0
        );
        return { candidate, matches, hasPhrase: wordStart(folded, this.#phrase) >= 0 };
      },
    );
    const rarity = this.#roots.map((_, i) =>
      Math.log(1 + found.length / (found.filter(({ matches }) => matches[i]).length || 1))
    );
    return found.map(({ candidate, matches, hasPhrase }) => {
      const sum = matches.reduce((sum, match, i) => sum + match * rarity[i]!, 0);
      return { candidate, merit: sum * candidate.weight * (hasPhrase ? BY_PHRASE : 1) };
    }).sort((a, b) => b.merit - a.merit).slice(0, most).map(({ candidate }) => candidate);
  }

  /** Those of an index's contents that match, with their scores. */
  scored<T>(index: Index<T>, textOf: (content: T) => string): [T, number][] {
    const weights = [...this.#weightsIn(index)];
    const { scores } = scoresFor(index, weights.map(([term, own]) => [term, own * inverseFrequency(index, term)]));
    const isAscii = !/[^\x00-\x7f]/.test(this.#phrase);
    return index.contents.flatMap((content, i): [T, number][] => {
      const folded = fold(textOf(content));
      const hasPhrase = wordStart(folded, this.#phrase) >= 0;
      // Beyond ASCII the phrase counts even inside a word: a script may join on its articles, or have no spaces at all.
      const score = scores[i] || (hasPhrase || (!isAscii && folded.includes(this.#phrase)) ? LITERAL : 0);
      return score ? [[content, score * (hasPhrase ? BY_PHRASE : 1)]] : [];
    });
  }

  #weightsIn(index: Index<unknown>): Map<string, number> {
    const longer = this.words.filter(({ plain, isName }) => plain.length >= SHORTEST_PREFIX && !isName)
      .flatMap(({ plain }) => index.termsStartingWith(plain));
    return new Map([
      ...longer.map((term): [string, number] => [term, BY_PREFIX]),
      ...this.words.map(({ term }): [string, number] => [term, 1]),
    ]);
  }

  /** The part of a text around its match, on one line. */
  excerptOf(text: string, length: number = EXCERPT): string {
    return oneLine(this.#around(text, length));
  }

  /** About `length` units of a text, starting a little before its best match. */
  #around(text: string, length: number): string {
    if (text.length <= length) return text;
    const folded = fold(text);
    const wanted = [this.#phrase, ...this.#roots.toSorted((a, b) => b.length - a.length)];
    const at =
      [...wanted.map((part) => wordStart(folded, part)), ...wanted.map((part) => folded.indexOf(part))].find((index) =>
        index >= 0
      ) ?? 0;
    // Folding can change the length, so the place in the text itself is found by halving.
    let start = folded.length === text.length ? at : 0;
    for (let step = start ? 0 : text.length >> 1; step > 8; step >>= 1) {
      if (fold(text.slice(0, start + step)).length <= at) start += step;
    }
    start = Math.max(0, start - (length >> 2));
    return clip((start ? "…" : "") + text.slice(start, start + length + 1).replace(/^[\udc00-\udfff]/, ""), length);
  }
}

/** Where a part first begins a word, or -1: "port" in "port 80", but not in "import". */
function wordStart(folded: string, part: string): number {
  let at = folded.indexOf(part);
  while (at > 0 && folded[at - 1]! >= "a" && folded[at - 1]! <= "z") at = folded.indexOf(part, at + 1);
  return at;
}

function fold(text: string): string {
  return /[^\x00-\x7f]/.test(text) ? loose(text) : text.toLowerCase();
}
