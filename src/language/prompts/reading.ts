import { remembering } from "../../util/remembering.ts";
import { ownLines } from "./pasted.ts";
import * as phrases from "./phrases.ts";

// What a prompt reads as. These are guesses, so they decide what is shown first, and never what is recorded.

const LONGEST_GO_AHEAD = 60;
/** A request to carry on comes at the start of a prompt. */
const OPENING = 80;
/** How many characters of prompts a process keeps what it made of. */
export const REMEMBERED = 200_000;
const PUNCTUATION_OR_EMOJI = /[\s!-/:-@[-`{-~’…。、，！？\ud800-\udfff\u2600-\u27bf]+|\ufe0f/;
/** From Greek on: scripts whose question words we don't list. */
const OTHER_SCRIPT = /[\u0370-\u1fff\u3040-\ud7af]/;

export function isGreeting(text: string): boolean {
  if (text.length > LONGEST_GO_AHEAD) return false;
  const words = wordsIn(text).filter((word) => word !== "good");
  return words.length > 0 && words.every((word) => phrases.GREETINGS.has(word));
}

/** "hi", "yes", "continue", "where were we?": it says nothing by itself. */
export function isGoAhead(text: string): boolean {
  if (text.length > LONGEST_GO_AHEAD) return false;
  const rest = wordsIn(text.replace(phrases.WHERE_WERE_WE, ""));
  return rest.every((word) => phrases.GREETINGS.has(word) || phrases.GO_AHEADS.has(word));
}

/** It wants an answer, and no work. */
export function isQuestion(text: string): boolean {
  const sentences = sentencesIn(text);
  return sentences.length > 0 && sentences.every(onlyAsks);
}

/** The sentences that read as rules, for this piece of work or for good. */
export function rulesIn(text: string): string[] {
  return sentencesIn(text).filter(isRule);
}

export function isRule(sentence: string): boolean {
  const kinds = [phrases.FROM_NOW_ON, phrases.ALWAYS, phrases.BINDING];
  return kinds.some((kind) => kind.test(sentence)) && !onlyAsks(sentence);
}

/** Whether it seems to lay down a rule for good. */
export function hasLastingRule(text: string): boolean {
  return sentencesIn(text).filter((sentence) => !hasQuestionMark(sentence)).some((sentence) =>
    phrases.FROM_NOW_ON.test(sentence) || (phrases.ALWAYS.test(sentence) && !phrases.REPORT.test(sentence))
  );
}

/** Whether it asks, in so many words, to go on with the work before. */
export function saysCarryOn(text: string): boolean {
  if (isGreeting(text)) return false;
  const opening = text.trimStart().slice(0, OPENING).replaceAll("’", "'");
  return isGoAhead(text) || phrases.WHERE_WERE_WE.test(opening) || phrases.CARRY_ON.test(opening);
}

function onlyAsks(sentence: string): boolean {
  if (phrases.ASKS_FOR_WORK.test(sentence)) return false;
  if (!hasQuestionMark(sentence)) return phrases.PLAINLY_ASKS.test(sentence);
  return phrases.ASKS.test(sentence) || OTHER_SCRIPT.test(sentence);
}

function hasQuestionMark(sentence: string): boolean {
  return /[?？]$/.test(sentence);
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().split(PUNCTUATION_OR_EMOJI).filter(Boolean);
}

/** Of what the user wrote, not of what they pasted. Fitting their words asks this of each text several times. */
export const sentencesIn: (text: string) => readonly string[] = remembering(REMEMBERED, splitSentences);

function splitSentences(text: string): string[] {
  return ownLines(text).flatMap((line) => line.replaceAll("’", "'").split(/(?<=[.!?])\s+|(?<=[。！？])/))
    .map((sentence) => sentence.trim()).filter(Boolean);
}
