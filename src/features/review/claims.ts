import { isFiller } from "../../language/common_words.ts";
import { wordsIn } from "../../language/terms.ts";

/** What one sentence says: its terms in order, each with whether it is denied. */
export type Claim = ReadonlyMap<string, boolean>;

const DENIAL =
  /\b(?:not|no|never|without|avoid|instead of|rather than|cannot|stop(?= \w+ing)|forbidden to|\w+n['’]t|dont|disabled?|nicht|keine?|niemals|jamais|nunca)\b(?!-)|(?<![а-я])(?:не|никогда|нельзя)(?![а-я])|不要|不能|禁止/i;
const CLAUSE_END = /[,:()]|\s[-–—]+\s|\s(?:but|so|because|since)\s/;
/** They make a sentence a rule, and say nothing of its subject. */
const MANNER =
  /^(?:always|never|must|should|only|ever|us(?:e[sd]?|ing)|prefer|avoid|instead|rather|remember|stop|sure|make|told|please|without)$/;
const SMALL_NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?;])\s+|(?<=[。！？])/).filter(Boolean);
}

export function claimOf(sentence: string): Claim {
  const claim = new Map<string, boolean>();
  for (const clause of sentence.split(CLAUSE_END)) {
    const stretches = clause.split(DENIAL);
    // A second denial undoes the first: "never commit without testing".
    const isDenial = stretches.length % 2 === 0;
    for (const [i, words] of stretches.entries()) {
      for (const { plain, term, isName } of wordsIn(words)) {
        const number = SMALL_NUMBERS.indexOf(plain);
        const said = number > 1 ? String(number) : term;
        const isTelling = isNumber(said) || !(isName || isFiller(plain) || MANNER.test(plain));
        if (isTelling && !claim.has(said)) claim.set(said, isDenial && i > 0);
      }
    }
  }
  return claim;
}

export function sharedTerms(a: Claim, b: Claim): string[] {
  return [...a.keys()].filter((term) => b.has(term));
}

/** Whether one denies most of what they both speak of. */
export function areOpposed(a: Claim, b: Claim): boolean {
  return disputedTerms(a, b).length > sharedTerms(a, b).length / 2;
}

/** Whether all that either denies is something that the other says: "bodies are archived", "bodies are not archived". */
export function differByDenial(a: Claim, b: Claim): boolean {
  const denied = [...a.values(), ...b.values()].filter(Boolean).length;
  return denied > 0 && disputedTerms(a, b).length === denied;
}

export function isNumber(term: string): boolean {
  return /^\d/.test(term);
}

function disputedTerms(a: Claim, b: Claim): string[] {
  return sharedTerms(a, b).filter((term) => a.get(term) !== b.get(term));
}
