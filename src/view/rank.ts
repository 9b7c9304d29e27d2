// How well each item fits a text. Unlike a BM25 score, a fit means the same for any text and in any size of memory, so
// one threshold decides whether anything is said.
import { isGeneral, meaningfulWords, rarityOf } from "../language/common_words.ts";
import type { Word } from "../language/terms.ts";
import { distinctBy, sumOf } from "../util/lists.ts";
import { bestOf, type Scores, scoresFor } from "./bm25.ts";
import type { Index } from "./segment.ts";

/** What an everyday word is worth, where any other is worth 1. */
const EVERYDAY = 0.6;
/** How much an uncommon word that no item has counts against them all: the text is probably about something else. */
const STRANGER = 3;
/** The fit that a prompt needs. */
const ENOUGH = 0.9;
/** Items come together only if each has this share of the best one's fit. */
const NEAR_THE_BEST = 0.7;
/** At a step, what the prompt's fit adds to the step's own, and what the two need together. */
const PROMPT_SHARE = 0.7;
const ENOUGH_AT_A_STEP = 1.1;
/** The size of memory at which chance is taken as it is: about 500 items. An almost empty one counts as a few items. */
const [USUAL_WORDS, FEWEST_WORDS] = [22_000, 50];

// These only bound the work.
/** Of a long text, people put what they want at its start or its end, around whatever they pasted. */
const [HEAD, TAIL] = [3_000, 1_500];
const [FIRST_TERMS, LAST_TERMS] = [120, 40];
const MOST_SENTENCES = 3;
const MOST_HITS = 40;

/** The items that a prompt is about, the best first: none, for most prompts. */
export function fittingPrompt<T>(index: Index<T>, prompt: string): T[] {
  return bestAbove(index, promptFits(index, prompt), ENOUGH);
}

/** The items that an edit or a command is about. The prompt that led to it can only strengthen its own matches. */
export function fittingStep<T>(index: Index<T>, texts: readonly string[], prompt: () => string): T[] {
  const { matched, scores } = bestFits(index, texts.map(bothEnds));
  const byPrompt = matched.length ? promptFits(index, prompt()).scores : [];
  for (const item of matched) scores[item]! += PROMPT_SHARE * byPrompt[item]!;
  return bestAbove(index, { matched, scores }, ENOUGH_AT_A_STEP);
}

/** For each item, its fit to the work in hand as a share of what a prompt needs. */
export function sharesOfEnough<T>(index: Index<T>, text: string): Map<T, number> {
  const { matched, scores } = promptFits(index, text);
  return new Map(matched.map((item) => [index.at(item), scores[item]! / ENOUGH]));
}

export function hasSubject(text: string): boolean {
  return !distinctWordsIn(bothEnds(text)).every(isNoSubject);
}

function bestAbove<T>(index: Index<T>, { matched, scores }: Scores, enough: number): T[] {
  const best = bestOf({ matched: matched.filter((item) => scores[item]! >= enough), scores }, MOST_HITS);
  return best.filter(([, fit]) => fit >= NEAR_THE_BEST * best[0]![1]).map(([item]) => index.at(item));
}

/** A short prompt is also asked sentence by sentence, so that a remark on something else can't silence a clear match. */
function promptFits(index: Index<unknown>, prompt: string): Scores {
  const text = bothEnds(prompt);
  const sentences = text.split(/[.!?:;]\s|[\n。！？；：]/).filter((sentence) => sentence.trim());
  const isShort = sentences.length > 1 && sentences.length <= MOST_SENTENCES;
  return bestFits(index, isShort ? [text, ...sentences] : [text]);
}

/** For each item, its best fit to any of the texts. */
function bestFits(index: Index<unknown>, [first = "", ...rest]: readonly string[]): Scores {
  const best = fitsFor(index, first);
  for (const { matched, scores } of rest.map((text) => fitsFor(index, text))) {
    for (const item of matched) {
      if (!best.scores[item]) best.matched.push(item);
      best.scores[item] = Math.max(best.scores[item]!, scores[item]!);
    }
  }
  return best;
}

/** The more a text asks for, and the more words the memory has, the more the two share by chance. */
function fitsFor(index: Index<unknown>, text: string): Scores {
  const words = distinctWordsIn(text);
  if (words.every(isNoSubject)) return scoresFor(index, []);
  const weights = words.map((word): [string, number] => [word.term, weightOf(index, word)]);
  const asked = sumOf(weights, ([, weight]) => weight);
  const stored = FEWEST_WORDS + index.meanLength * index.lengths.length;
  const byChance = Math.sqrt(1 + asked) * Math.log(stored) / Math.log(USUAL_WORDS);
  return scoresFor(index, weights.map(([term, weight]) => [term, weight / byChance]));
}

function weightOf(index: Index<unknown>, word: Word): number {
  const isEveryday = isNoSubject(word) || (!word.isName && rarityOf(word.plain) === 0);
  const { size } = index.postingsOf(word.term);
  if (!size) return isEveryday ? EVERYDAY : STRANGER;
  const all = index.lengths.length + 1;
  const scarcity = Math.sqrt(Math.log(all / size) / Math.log(all));
  return (isEveryday ? EVERYDAY : 1) * scarcity;
}

/** General words, small numbers and single letters help to rank, but no text is about them. */
function isNoSubject(word: Word): boolean {
  return isGeneral(word) || /^(?:\d{1,3}|[a-z])$/.test(word.term);
}

function distinctWordsIn(text: string): Word[] {
  const words = distinctBy(meaningfulWords(text), ({ term }) => term);
  if (words.length <= FIRST_TERMS + LAST_TERMS) return words;
  return [...words.slice(0, FIRST_TERMS), ...words.slice(-LAST_TERMS)];
}

/** All that is read of a text. */
export function bothEnds(text: string): string {
  return text.length > HEAD + TAIL ? `${text.slice(0, HEAD)}\n${text.slice(-TAIL)}` : text;
}
