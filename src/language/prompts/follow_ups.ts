// What the user later said on the subject of a rule may have ended it, so the rule must never be shown without that.
// A start loads this, so it does without the lists of words.
import * as phrases from "./phrases.ts";
import { isRule, sentencesIn } from "./reading.ts";

/** Where a subject comes up again and again it is the work itself, and only the last words on it are kept. */
const LATEST = 2;
/** "Scratch that" names no subject, and is about one of this many texts before it. */
const JUST_BEFORE = 3;
const MOST_SENTENCES = 30;
const STEM = 5;
const WORD = /[a-z\u00c0-\u052f][\w\u00c0-\u052f]+|[\u30a0-\u30ff]{2,}|(?=([\u3400-\u9fff\uac00-\ud7a3]{2}))/g;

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
      const lists = subjectsOf(sentence.text).map((subject) => later.get(subject)).filter((list) => list !== undefined);
      for (const list of lists) list.push(sentence);
      const isRelated = lists.length > 0 || place - lastRule <= JUST_BEFORE;
      if (isRelated && phrases.REVERSAL.test(sentence.text)) found.add(sentence);
    }
    for (const rule of sentences.filter(({ text }) => isRule(text) && isWanted(text))) {
      lastRule = place;
      for (const subject of subjectsOf(rule.text)) if (!later.has(subject)) later.set(subject, []);
    }
    return sentences;
  });
  for (const list of later.values()) for (const sentence of list.slice(-LATEST)) found.add(sentence);
  return all.map((sentences) => sentences.filter((each) => found.has(each)).map(({ text }) => text));
}

function subjectsOf(sentence: string): string[] {
  const words = [...sentence.slice(0, 500).toLowerCase().matchAll(WORD)].map(([word, pair]) => pair ?? word);
  const subjects = words.filter((word) => !phrases.NO_SUBJECTS.has(word) && !phrases.GO_AHEADS.has(word));
  return [...new Set(subjects.map((word) => word.replace(/(?<=...)s$/, "").slice(0, STEM)))];
}
