// What the user later said on the subject of a rule may have ended it, so the rule must never be shown without that.
// A start loads this, so it does without the lists of words.
import * as phrases from "./phrases.ts";
import { isRule, sentencesIn } from "./reading.ts";

/** Where a subject comes up again and again it is the work itself, and only the last words on it are kept. */
const LATEST = 2;
const MOST_SENTENCES = 30;
const STEM = 5;
const WORD = /[a-z\u00c0-\u052f][\w\u00c0-\u052f]{2,}|[\u30a0-\u30ff]{2,}|(?=([\u3400-\u9fff\uac00-\ud7a3]{2}))/g;

interface Sentence {
  /** The number of the text that has it. */
  place: number;
  text: string;
  subjects: Set<string>;
  isReversal: boolean;
}

/** For each of some texts, oldest first, its sentences that follow up a rule in an earlier one. */
export function followUpsIn(texts: readonly string[], isWanted: (rule: string) => boolean = () => true): string[][] {
  const written = texts.map((text) => sentencesIn(text).slice(0, MOST_SENTENCES));
  const first = written.findIndex((own) => own.some((text) => isRule(text) && isWanted(text)));
  const sentences = first < 0
    ? []
    : written.flatMap((own, place) => place < first ? [] : own.map((text) => read(text, place)));
  const bySubject = Map.groupBy(
    sentences.flatMap((sentence) => [...sentence.subjects].map((subject) => ({ subject, sentence }))),
    ({ subject }) => subject,
  );
  const found = new Set<Sentence>();
  for (const rule of sentences.filter(({ text }) => isRule(text) && isWanted(text))) {
    const onSubject = new Set(
      [...rule.subjects].flatMap((each) => bySubject.get(each)!.map(({ sentence }) => sentence)),
    );
    const later = [...onSubject].filter(({ place }) => place > rule.place).sort((a, b) => a.place - b.place);
    for (const each of [...later.slice(-LATEST), ...later.filter(({ isReversal }) => isReversal)]) found.add(each);
    // "Scratch that" names no subject.
    for (const each of sentences) if (each.place === rule.place + 1 && each.isReversal) found.add(each);
  }
  const byPlace = Map.groupBy(sentences.filter((each) => found.has(each)), ({ place }) => place);
  return texts.map((_, place) => byPlace.get(place)?.map(({ text }) => text) ?? []);
}

function read(text: string, place: number): Sentence {
  const words = [...text.slice(0, 500).toLowerCase().matchAll(WORD)].map(([word, pair]) => pair ?? word);
  const subjects = words.filter((word) => !phrases.NO_SUBJECTS.has(word) && !phrases.GO_AHEADS.has(word));
  return {
    place,
    text,
    subjects: new Set(subjects.map((word) => word.replace(/s$/, "").slice(0, STEM))),
    isReversal: phrases.REVERSAL.test(text),
  };
}
