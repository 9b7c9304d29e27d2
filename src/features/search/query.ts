import MiniSearch from "minisearch";
import { distinctBy } from "../../util/lists.ts";
import { clip, loose, oneLine } from "../../util/text.ts";
import { wordsIn } from "../../language/terms.ts";

export interface Passage {
  source: string;
  at: number;
  text: string;
  /** How much more a match counts here: what was saved on purpose outranks what was only recorded. */
  weight: number;
  /** More words to find it by, which are not shown. */
  alias?: string;
  paths?: readonly string[];
  /** Whether it is an item of a thread, and whether it is one that no longer holds. */
  isItem?: boolean;
  isPast?: boolean;
}

/** A passage, or roughly its text and a way to get the rest. */
export type Candidate = Passage | { text: string; alias?: undefined; weight: number; read(): Passage };

const MAX_TERMS = 12;
const MAX_RANKED = 250;
const EXCERPT = 280;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** Finds passages with no index to keep up: a cheap test for its words picks the few that are worth ranking. */
export class Query {
  readonly terms: string[];
  readonly #phrase: string;

  constructor(text: string) {
    const words = [...new Set(wordsOf(text.slice(0, 1_000)).map(stemOf))];
    const telling = words.filter((word) => !/^(?:[a-z]|\p{sc=Hiragana})$/u.test(word));
    this.terms = (telling.length ? telling : words).slice(0, MAX_TERMS);
    this.#phrase = fold(oneLine(text));
  }

  /** False only if nothing in the text can match. */
  mayMatch(text: string): boolean {
    const folded = fold(text);
    return this.terms.some((term) => folded.includes(term));
  }

  /** The best passages. Of those with the same text, the first is kept. */
  rank(candidates: readonly Candidate[], limit: number): Passage[] {
    const best = this.#shortlist(candidates);
    const index = new MiniSearch({ fields: ["text"], tokenize: wordsOf, processTerm: (word) => word });
    index.addAll(best.map(({ passage }, id) => ({ id, text: this.#around(searched(passage), 2_000) })));
    const hits = index.search(this.terms.join(" "), { prefix: true, tokenize: (text) => text.split(" ") });
    const scores = new Map(hits.map(({ id, score }) => [id, score]));
    // Beyond ASCII the phrase counts even inside a word: a script may join on its articles, or have no spaces at all.
    return best.map(({ passage, hasPhrase }, id) => {
      const score = scores.get(id) ??
        (/[^\x00-\x7f]/.test(this.#phrase) && fold(passage.text).includes(this.#phrase) ? 0.1 : 0);
      return { passage, score: score * passage.weight * (hasPhrase ? 4 : 1) };
    }).filter(({ score }) => score).sort((a, b) => b.score - a.score || b.passage.at - a.passage.at).slice(0, limit)
      .map(({ passage }) => passage);
  }

  /** The part of a text around its match, on one line. */
  excerptOf(text: string, length: number = EXCERPT): string {
    return oneLine(this.#around(text, length));
  }

  /** Those with the phrase, then with the rarest words, then in the order given. */
  #shortlist(candidates: readonly Candidate[]): { passage: Passage; hasPhrase: boolean }[] {
    const found = distinctBy(candidates.filter((each) => this.mayMatch(searched(each))), ({ text }) => text).map(
      (candidate) => {
        const folded = fold(searched(candidate));
        // A term counts for more where it starts a word.
        const matches = this.terms.map((term): number =>
          wordStart(folded, term) >= 0 ? 4 : folded.includes(term) ? 1 : 0
        );
        return { candidate, matches, hasPhrase: wordStart(folded, this.#phrase) >= 0, merit: 0 };
      },
    );
    const rarity = this.terms.map((_, i) =>
      Math.log(1 + found.length / (found.filter(({ matches }) => matches[i]).length || 1))
    );
    for (const each of found) {
      const sum = each.matches.reduce((sum, match, i) => sum + match * rarity[i]!, 0);
      each.merit = sum * each.candidate.weight * (each.hasPhrase ? 4 : 1);
    }
    return found.sort((a, b) => b.merit - a.merit).slice(0, MAX_RANKED)
      .map(({ candidate, hasPhrase }) => ({ passage: "read" in candidate ? candidate.read() : candidate, hasPhrase }));
  }

  /** About `length` units of a text, starting a little before its best match. */
  #around(text: string, length: number): string {
    if (text.length <= length) return text;
    const folded = fold(text);
    const wanted = [this.#phrase, ...this.terms.toSorted((a, b) => b.length - a.length)];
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

function searched({ text, alias }: Candidate): string {
  return alias ? `${text} ${alias}` : text;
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

/** Words in any script. An identifier counts whole and by its parts: `retryQueue` is `retry` and `queue` too. */
function wordsOf(text: string): string[] {
  return (text.normalize("NFKC").match(/[\p{L}\p{N}\p{M}_]+/gu) ?? []).flatMap((run) => {
    if (UNSPACED.test(run)) return [...segmenter.segment(run)].map(({ segment }) => segment);
    const parts = run.split(/_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u).filter(Boolean);
    return parts.length > 1 ? [run, ...parts] : run;
  }).map(fold);
}

/** Terms match as prefixes, so dropping an ending finds the word's other forms. */
function stemOf(word: string): string {
  if (/^[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hangul}]+$/u.test(word)) return fold(wordsIn(word)[0]?.term ?? word);
  return word.replace(/(?<=^[a-z]{4,})(?:ies|es|s|ing|ed|y|e)$/, "");
}
