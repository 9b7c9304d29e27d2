import { sumOf } from "../../util/lists.ts";
import { termSet } from "../../language/resemblance.ts";
import { areOpposed, type Claim, claimOf, differByDenial, isNumber, sentencesOf, sharedTerms } from "./claims.ts";

/** One sentence of an item, without its reason. */
export interface Statement {
  text: string;
  claim: Claim;
}

const MOST_SENTENCES = 12;
/** Only in an item this short does one changed word change what it says. */
const FEW_TERMS = 14;
const REASON = /,? (?:because|since|so that) .*| [–—] .*/;
/** These deny too, but what they deny may stand on either side of them. */
const DENYING_TERMS = termSet("block forbid forbidden ban prohibit prevent reject refuse skip drop remove fail break");
/** "Use Jest for unit tests" has its choice first, and "Sessions are stored in Redis" its subject. */
const CHOOSES = /^(?:we |always )?(?:use|prefer)\b/i;
const DESCRIBES = /\b(?:is|are|uses?|lives?|go(?:es)?|runs on|must be)\b/i;

export function statementsIn(wording: string): Statement[] {
  return sentencesOf(wording).slice(0, MOST_SENTENCES).map((sentence) => {
    // After a whole statement, a colon brings its reason. After a word or two, it ends a label.
    const text = sentence.replace(REASON, "").replace(/^((?:we )?use [^:]{10,}): .*/i, "$1");
    return { text, claim: claimOf(text) };
  });
}

/** Why two items may not both be true, if there is a sign of that. */
export function contradiction(these: readonly Statement[], those: readonly Statement[]): string | undefined {
  const isBrief = [these, those].every((statements) => sumOf(statements, ({ claim }) => claim.size) <= FEW_TERMS);
  for (const one of these) {
    for (const other of those) {
      const sign = signBetween(one, other, isBrief);
      if (sign) return sign;
    }
  }
  return undefined;
}

function signBetween(one: Statement, other: Statement, isBrief: boolean): string | undefined {
  const [a, b] = [one.claim, other.claim];
  const shared = sharedTerms(a, b);
  const overlap = 2 * shared.length / (a.size + b.size || 1);
  const fewest = isBrief ? Math.min(2, a.size, b.size) : 3;
  if (shared.length < fewest || overlap < (isBrief ? 0.55 : 0.7)) return undefined;

  const onlyInA = [...a.keys()].filter((term) => !b.has(term));
  const onlyInB = [...b.keys()].filter((term) => !a.has(term));
  const own = [...onlyInA, ...onlyInB];
  if (own.some((term) => DENYING_TERMS.has(term))) return undefined;
  if (areOpposed(a, b) || (differByDenial(a, b) && (isBrief || !own.length))) return "one denies what the other says";
  // One may only add to the other, and two things can both be forbidden.
  if (!onlyInA.length || !onlyInB.length || own.some((term) => a.get(term) || b.get(term))) return undefined;

  const startAlike = [...a.keys()][0] === [...b.keys()][0];
  if (startAlike && onlyInA.some(isNumber) && onlyInB.some(isNumber) && own.length <= 4) return "their numbers differ";
  if (!isBrief || own.length > 3) return undefined;
  const both = (pattern: RegExp): boolean => pattern.test(one.text) && pattern.test(other.text);
  const isOtherChoice = both(CHOOSES) ? !startAlike : both(DESCRIBES) && startAlike;
  return isOtherChoice ? "they make different choices" : undefined;
}
