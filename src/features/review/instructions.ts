import { isGeneral } from "../../language/common_words.ts";
import { ownLines } from "../../language/prompts/pasted.ts";
import { FROM_NOW_ON, REPORT } from "../../language/prompts/phrases.ts";
import { hasLastingRule, isGoAhead, rulesIn } from "../../language/prompts/reading.ts";
import { wordsIn } from "../../language/terms.ts";
import { distinctBy } from "../../util/lists.ts";
import { similarTo } from "../../view/similar.ts";
import { Index, segmentFor } from "../../view/segment.ts";
import { areOpposed, type Claim, claimOf, sentencesOf, sharedTerms } from "./claims.ts";

export interface Utterance {
  conversation: string;
  at: number;
  text: string;
}

export interface Instruction {
  /** The user's sentences, the one that is best to save first. */
  wordings: string[];
  conversations: number;
}

interface Group {
  claim: Claim;
  said: Utterance[];
}

const LONGEST = 300;
const MOST_REPORTED = 100;
/** Said as a rule for good, twice is enough. Any other wording may recur by chance. */
const SEVERAL = { lasting: 2, other: 3 };
const CORRECTION = /\b(?:i (?:already |just )?(?:told you|said)|we (?:use|write|keep)|how many times)\b/i;
const FOR_THE_MOMENT = /\b(?:for now|right now|this time|yet|today|for the moment|in this (?:pr|branch|commit))\b/i;
/** It asks for a check of the work in hand, as "run the tests" does. */
const CHECK = /^(?:and |please )?(?:make|be) sure .*\b(?:pass(?:es)?|works?|builds?|compiles?|green)\W*$/i;
const COMPLAINT = /^(?:it|this|that|they|there|i (?:only|have to|must|don'?t (?:have|mind|care)))\b|\bstill\b/i;

/** The instructions given in several conversations that none of the `known` texts has, the most frequent first. */
export function unsavedInstructions(utterances: readonly Utterance[], known: readonly string[]): Instruction[] {
  const recurring = groupsOf(utterances).map((group) => ({ ...group, conversations: conversationsIn(group) }))
    .filter(({ said, conversations }) =>
      conversations >= SEVERAL.other ||
      (conversations >= SEVERAL.lasting && said.some(({ text }) => hasLastingRule(text) || CORRECTION.test(text)))
    ).sort((a, b) => b.conversations - a.conversations);
  if (!recurring.length) return [];

  const saved = new Index([segmentFor(known.flatMap(sentencesOf), (sentence) => sentence)]);
  const isSaved = (claim: Claim): boolean =>
    similarTo(saved, claim.keys(), () => true).map((i) => claimOf(saved.at(i))).some((other) =>
      sharedTerms(claim, other).length >= 0.65 * claim.size && !areOpposed(claim, other)
    );
  return recurring.map(({ said, conversations }) => ({ wordings: wordingsOf(said), conversations }))
    .filter(({ wordings }) => !wordings.slice(0, 5).map(claimOf).some(isSaved)).slice(0, MOST_REPORTED);
}

function groupsOf(utterances: readonly Utterance[]): Group[] {
  // A fork's transcript repeats the words of the conversation that it came from.
  const instructions = distinctBy(utterances, ({ at, text }) => `${at} ${text}`)
    .flatMap((utterance) => instructionsIn(utterance.text).map((text) => ({ ...utterance, text })));
  const wordings = [...Map.groupBy(instructions, ({ text }) => text).values()];
  const index = new Index([segmentFor(wordings, ([first]) => first!.text)]);
  const groups = new Map<number, Group>();
  for (const [i, said] of wordings.entries()) {
    const { text } = said[0]!;
    const claim = claimOf(text);
    if (claim.size < 2 && wordsIn(text).filter(({ term }) => claim.has(term)).every(isGeneral)) continue;
    const earlier = similarTo(index, claim.keys(), (other) => groups.has(other)).map((other) => groups.get(other)!);
    const same = earlier.find((group) => sayTheSame(group.claim, claim));
    if (same) same.said.push(...said);
    else groups.set(i, { claim, said: [...said] });
  }
  return [...groups.values()];
}

function instructionsIn(text: string): string[] {
  const corrections = CORRECTION.test(text)
    ? ownLines(text).flatMap(sentencesOf).filter((sentence) => CORRECTION.test(sentence) && !sentence.endsWith("?"))
    : [];
  return [...rulesIn(text), ...corrections].map((sentence) => sentence.trim().replace(/^(?:[-*•]|\d+[.)]) +/, ""))
    .filter((sentence) => sentence.length <= LONGEST && !isGoAhead(sentence) && !FOR_THE_MOMENT.test(sentence))
    .filter((sentence) =>
      FROM_NOW_ON.test(sentence) || !(REPORT.test(sentence) || COMPLAINT.test(sentence) || CHECK.test(sentence))
    );
}

function sayTheSame(a: Claim, b: Claim): boolean {
  const shared = sharedTerms(a, b).length;
  const isWithin = shared === Math.min(a.size, b.size) && 2 * shared >= Math.max(a.size, b.size);
  return (isWithin || 2 * shared / (a.size + b.size) > 0.55) && !areOpposed(a, b);
}

function conversationsIn({ said }: Group): number {
  return new Set(said.map(({ conversation }) => conversation)).size;
}

/** A plain rule reads better in the memory than a reproach does. */
function wordingsOf(said: readonly Utterance[]): string[] {
  const texts = distinctBy(said.map(({ text }) => text), (text) => text.toLowerCase());
  const rank = (text: string): number => CORRECTION.test(text) ? 2 : hasLastingRule(text) ? 0 : 1;
  return [...Map.groupBy(texts, rank)].sort((a, b) => a[0] - b[0]).flatMap(([, ranked]) => ranked);
}
