// What the user later said on the subject of a rule may have ended it, so the rule must never be shown without that.
// A start loads this, so it does without the lists of words.
import { remembering } from "../../util/remembering.ts";
import * as phrases from "./phrases.ts";
import { isRule, REMEMBERED, sentencesIn } from "./reading.ts";

/** Where a subject comes up again and again it is the work itself, and only the last words on it are kept. */
const LATEST = 2;
/** "Scratch that" names no subject, and is about one of this many texts before it. */
const JUST_BEFORE = 3;
const MOST_SENTENCES = 30;
const STEM = 5;
const WORD = /[a-z\u00c0-\u052f][\w\u00c0-\u052f]+|[\u30a0-\u30ff]{2,}/g;
/** In Chinese and Korean, any two neighbouring characters may be a word. */
const PAIR = /(?=([\u3400-\u9fff\uac00-\ud7a3]{2}))/g;

const subjectsOf = remembering(REMEMBERED, readSubjects);

interface Sentence {
  /** The number of the text that has it. */
  place: number;
  text: string;
}

/** For each of some texts, oldest first, its sentences that follow up a rule in an earlier one. */
export function followUpsIn(texts: readonly string[], isWanted: (rule: string) => boolean = () => true): string[][] {
  /** By each subject of a rule so far, the later sentences on it. */
  const later = new Map<string, Sentence[]>();
  const found = new Set<Sentence>();
  let lastRule = -Infinity;
  const all = texts.map((text, place) => {
    const sentences = sentencesIn(text).slice(0, MOST_SENTENCES).map((text) => ({ place, text }));
    for (const sentence of lastRule < 0 ? [] : sentences) {
      const isRelated = addToLists(later, sentence) || place - lastRule <= JUST_BEFORE;
      if (isRelated && phrases.REVERSAL.test(sentence.text)) found.add(sentence);
    }
    for (const rule of sentences.filter(({ text }) => isWanted(text) && isRule(text))) {
      lastRule = place;
      subjectsOf(rule.text).filter((subject) => !later.has(subject)).forEach((subject) => later.set(subject, []));
    }
    return sentences;
  });
  for (const list of later.values()) for (const sentence of list.slice(-LATEST)) found.add(sentence);
  return all.map((sentences) => sentences.filter((each) => found.has(each)).map(({ text }) => text));
}

/** Adds a sentence to the list of each of its subjects that has one, and says whether any has. */
function addToLists(lists: ReadonlyMap<string, Sentence[]>, sentence: Sentence): boolean {
  let hasAny = false;
  subjectsOf(sentence.text).forEach((subject) => {
    const list = lists.get(subject);
    if (!list) return;
    if (list.at(-1) !== sentence) list.push(sentence);
    hasAny = true;
  });
  return hasAny;
}

function readSubjects(sentence: string): readonly string[] {
  const text = sentence.slice(0, 500).toLowerCase();
  // `matchAll` is slow, and a week's words have hundreds of sentences.
  const pairs = text.search(PAIR) < 0 ? [] : [...text.matchAll(PAIR)].map(([, pair]) => pair!);
  return pairs.concat(text.match(WORD) ?? []).filter(isSubject).map(stemOf);
}

function isSubject(word: string): boolean {
  return !phrases.NO_SUBJECTS.has(word) && !phrases.GO_AHEADS.has(word);
}

function stemOf(word: string): string {
  const singular = word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word;
  return singular.slice(0, STEM);
}
