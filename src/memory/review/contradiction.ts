import { termSet } from "../resemblance.ts";
import { areOpposed, type Claim, claimOf, isNumber, sentencesOf, sharedTerms } from "./claims.ts";

const MOST_SENTENCES = 12;
/** Only in a sentence this short does one changed word change what it says. */
const FEW_TERMS = 8;
const REASON = /,? (?:because|since|so that) .*| [–—] .*/;
/** These deny too, but what they deny may stand on either side of them. */
const DENYING_TERMS = termSet("block forbid forbidden ban prohibit prevent reject refuse skip drop remove fail break");

/** What an item says, without its reasons. */
export function claimsIn(wording: string): Claim[] {
  return sentencesOf(wording).slice(0, MOST_SENTENCES).map((sentence) => claimOf(sentence.replace(REASON, "")));
}

/** Why two items may not both be true, if there is a sign of that. */
export function contradiction(these: readonly Claim[], those: readonly Claim[]): string | undefined {
  const isBrief = these.length <= 2 && those.length <= 2;
  for (const a of these) {
    for (const b of those) {
      const sign = signBetween(a, b, isBrief);
      if (sign) return sign;
    }
  }
  return undefined;
}

function signBetween(a: Claim, b: Claim, isBrief: boolean): string | undefined {
  const shared = sharedTerms(a, b);
  const overlap = 2 * shared.length / (a.size + b.size);
  const fewest = isBrief ? Math.min(2, a.size, b.size) : 3;
  if (!shared.length || shared.length < fewest || overlap < (isBrief ? 0.55 : 0.7)) return undefined;

  const onlyInA = [...a.keys()].filter((term) => !b.has(term));
  const onlyInB = [...b.keys()].filter((term) => !a.has(term));
  const own = [...onlyInA, ...onlyInB];
  if (own.some((term) => DENYING_TERMS.has(term))) return undefined;
  if (areOpposed(a, b)) return "one denies what the other says";

  // With different subjects, or as two things that are both forbidden, they can both hold.
  const [subject] = a.keys();
  const [otherSubject] = b.keys();
  if (!onlyInA.length || !onlyInB.length || own.some((term) => a.get(term) || b.get(term))) return undefined;
  const areNumbers = onlyInA.some(isNumber) && onlyInB.some(isNumber);
  if (areNumbers && subject === otherSubject && own.length <= 3) return "their numbers differ";
  const isSwap = isBrief && own.length <= 3 && shared.length >= 2 && Math.max(a.size, b.size) <= FEW_TERMS;
  return isSwap && subject === otherSubject ? "they say different things of one subject" : undefined;
}
