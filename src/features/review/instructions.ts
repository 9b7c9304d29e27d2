import { distinctBy } from "../../util/lists.ts";
import { isGeneral } from "../../language/common_words.ts";
import { ownLines } from "../../language/prompts/pasted.ts";
import { FROM_NOW_ON, REPORT } from "../../language/prompts/phrases.ts";
import { hasStandingRule, isGoAhead, rulesIn } from "../../language/prompts/reading.ts";
import { areOpposed, type Claim, claimOf, sentencesOf, sharedTerms } from "./claims.ts";
import { Neighbours } from "./neighbours.ts";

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
const SEVERAL = { standing: 2, other: 3 };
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
      (conversations >= SEVERAL.standing && said.some(({ text }) => hasStandingRule(text) || CORRECTION.test(text)))
    ).sort((a, b) => b.conversations - a.conversations);
  if (!recurring.length) return [];

  const saved = new Neighbours<Claim>();
  for (const claim of known.flatMap(sentencesOf).map(claimOf)) saved.add(claim, claim.keys());
  const isSaved = (claim: Claim): boolean =>
    saved.near(claim.keys()).some((other) =>
      sharedTerms(claim, other).length >= 0.65 * claim.size && !areOpposed(claim, other)
    );
  return recurring.map(({ said, conversations }) => ({ wordings: wordingsOf(said), conversations }))
    .filter(({ wordings }) => !wordings.slice(0, 5).map(claimOf).some(isSaved)).slice(0, MOST_REPORTED);
}

function groupsOf(utterances: readonly Utterance[]): Group[] {
  const groups: Group[] = [];
  const earlier = new Neighbours<Group>();
  // A fork's transcript repeats the words of the conversation that it came from.
  for (const utterance of distinctBy(utterances, ({ at, text }) => `${at} ${text}`)) {
    for (const text of instructionsIn(utterance.text)) {
      const claim = claimOf(text);
      if (claim.size < 2 && [...claim.keys()].every(isGeneral)) continue;
      const said = { ...utterance, text };
      const same = earlier.near(claim.keys()).find((group) => sayTheSame(group.claim, claim));
      if (same) same.said.push(said);
      else {
        const group = { claim, said: [said] };
        groups.push(group);
        earlier.add(group, claim.keys());
      }
    }
  }
  return groups;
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
  const rank = (text: string): number => CORRECTION.test(text) ? 2 : hasStandingRule(text) ? 0 : 1;
  return [...Map.groupBy(texts, rank)].sort((a, b) => a[0] - b[0]).flatMap(([, ranked]) => ranked);
}
