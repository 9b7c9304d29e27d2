import { isGeneral, meaningfulWords, rarityOf } from "../language/common_words.ts";
import { type Word, wordsIn } from "../language/terms.ts";
import { sumOf } from "../util/lists.ts";
import { COUNTS, Postings } from "./postings.ts";
import type { Index } from "./segment.ts";

/** An item that shares words with a text, and how sure it is that the text is about it. */
export interface Hit<T> {
  content: T;
  score: number;
  /** Above 0, the shared words are too many to be chance. */
  evidence: number;
  /** Whether the item is about what the text is about, in however few words. */
  hasSubject: boolean;
}

interface Asked {
  word: Word;
  times: number;
  isInFirstSentence: boolean;
  /** General words and numbers help to rank, but are no subject. */
  isSubject: boolean;
  rarity: 0 | 1 | 2;
  postings: Postings;
}

const K1 = 1.8;
const B = 0.7;
/** Of a long text, people put what they want at its start or its end, around whatever they pasted. */
const [HEAD, TAIL] = [3_000, 1_500];
const MAX_TERMS = 160;
const MAX_HITS = 40;
/** The vocabulary of about ten paragraphs. The larger a memory's is, the more words any text shares with it by chance. */
const SMALL_VOCABULARY = 330;
/** By rarity, how much of a text's subject a word is. */
const SUBJECT_SHARE = [0.15, 0.5, 1] as const;

export interface Scores {
  /** The numbers of the things that have any of the terms. */
  matched: number[];
  /** For every thing in the index. */
  scores: Float64Array;
}

/** The one ranker, BM25: how well the things in an index match these terms' weights. */
export function scoresFor(index: Index<unknown>, weights: Iterable<readonly [string, number]>): Scores {
  const { lengths, meanLength } = index;
  const scores = new Float64Array(lengths.length);
  const matched: number[] = [];
  for (const [term, weight] of weights) {
    const { list, size } = index.postingsOf(term);
    const rarity = Math.log(1 + (lengths.length - size + 0.5) / (size + 0.5));
    for (let i = 0; i < size; i++) {
      const count = list[i]! % COUNTS;
      const item = (list[i]! - count) / COUNTS;
      const saturation = count * (K1 + 1) / (count + K1 * (1 - B + B * lengths[item]! / meanLength));
      if (!scores[item]) matched.push(item);
      scores[item]! += weight * rarity * saturation;
    }
  }
  return { matched, scores };
}
/** The highest first. Of two that match alike, the later in its file is the newer. */
export function bestOf({ matched, scores }: Scores, most: number): [number, number][] {
  const least = new Float64Array(matched.map((item) => scores[item]!)).sort().at(-most) ?? 0;
  const best = matched.filter((item) => scores[item]! >= least).sort((a, b) => scores[b]! - scores[a]! || b - a);
  return best.slice(0, most).map((item) => [item, scores[item]!]);
}
/** The items that best match a text, the best first. */
export function rankItems<T>(index: Index<T>, text: string): Hit<T>[] {
  const asked = askedIn(index, text);
  if (!asked.some(({ isSubject }) => isSubject)) return [];
  const scores = scoresFor(index, asked.map((each) => [each.word.term, weightOf(each)]));

  const sizes = index.segments.map(({ terms }) => terms.vocabulary);
  // Segments share most of their words.
  const vocabulary = 0.7 * Math.max(...sizes) + 0.3 * sumOf(sizes, (size) => size);
  const crowding = Math.min(4, 1.5 * Math.log(Math.max(1, vocabulary / SMALL_VOCABULARY)));
  return bestOf(scores, MAX_HITS).map(([item, score]) => ({
    content: index.contents[item]!,
    score,
    evidence: evidenceFor(item, asked, index.contents.length, crowding),
    hasSubject: hasSubject(item, asked, crowding),
  }));
}

/** The hits that are worth an agent's attention: none, for most prompts. */
export function relevant<T>(hits: readonly Hit<T>[]): Hit<T>[] {
  const isSure = hits.slice(0, 3).some(({ evidence }) => evidence > 0);
  const best = hits[0]?.score ?? 0;
  return hits.filter(({ score, evidence, hasSubject }) =>
    hasSubject || (isSure && score >= 0.3 * best && evidence > -3)
  );
}

function askedIn(index: Index<unknown>, whole: string): Asked[] {
  const text = whole.length > HEAD + TAIL ? `${whole.slice(0, HEAD)}\n${whole.slice(-TAIL)}` : whole;
  const first = new Set(wordsIn(text.trimStart().split(/[.!?]\s|[\n。]/, 1)[0]!).map(({ term }) => term));
  const groups = [...Map.groupBy(meaningfulWords(text), ({ term }) => term).values()];
  const kept = groups.length > MAX_TERMS ? [...groups.slice(0, MAX_TERMS - 40), ...groups.slice(-40)] : groups;
  return kept.map((group) => {
    const word = group[0]!;
    const isSubject = !isGeneral(word) && !/^(?:\d{1,3}|[a-z])$/.test(word.term);
    const rarity = isSubject && !word.isName ? rarityOf(word.plain) : 2;
    const postings = index.postingsOf(word.term);
    return { word, times: group.length, isInFirstSentence: first.has(word.term), isSubject, rarity, postings };
  });
}

function weightOf({ word, times, isInFirstSentence, isSubject }: Asked): number {
  // A name's parts count as well.
  const own = !isSubject ? 0.6 : word.isName ? 0.7 : 1;
  return own * (isInFirstSentence ? 2 : 1) * (1 + 0.7 * Math.log(times));
}

/** Each shared word counts for the item. The text's length counts against it, and so do words that no item has. */
function evidenceFor(item: number, asked: readonly Asked[], total: number, crowding: number): number {
  const shared = sumOf(asked, ({ word, isSubject, rarity, postings }) => {
    const count = postings.countIn(item);
    if (!count || !isSubject) return count ? 0.3 : 0;
    const scarcity = Math.log((total + 10) / postings.size) / Math.log(total + 10);
    return (word.isName || !rarity ? 0.8 : 1) * (1 + 0.6 * Math.log(count) + 0.5 * scarcity);
  });
  const subjects = asked.filter(({ word, isSubject }) => isSubject && !word.isName);
  const unknown = subjects.filter(({ postings }) => !postings.size).length;
  const byLength = 0.27 * Math.sqrt(subjects.length) * (1 + 0.2 * crowding);
  const byStrangers = (0.18 + 0.48 * crowding) * unknown / Math.sqrt(subjects.length + 1);
  return shared - byLength - byStrangers - 2.8;
}

/** Whether the item opens with, or repeats, enough of the text's own subject words. */
function hasSubject(item: number, asked: readonly Asked[], crowding: number): boolean {
  const subjects = asked.filter(({ word, isSubject }) => isSubject && !word.isName);
  const shared = subjects.filter(({ postings }) => postings.countIn(item));
  if (!shared.some(({ postings }) => postings.countIn(item) > 1)) return false;
  const shareOf = (words: readonly Asked[]): number => sumOf(words, ({ rarity }) => SUBJECT_SHARE[rarity]);
  // The one uncommon word among any number of everyday ones is the subject.
  const uncommon = subjects.filter(({ rarity }) => rarity === 2);
  const isOnlyRare = uncommon.length === 1 && shared.includes(uncommon[0]!) && subjects.length >= 6;
  return shareOf(shared) / shareOf(subjects) >= (isOnlyRare ? 0.2 : 0.25 + 0.13 * crowding);
}
