import { isFiller } from "../common_words.ts";
import { wordsIn } from "../terms.ts";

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
    // A second denial undoes the first: "never commit without testing".
    for (const [denials, words] of clause.split(DENIAL).entries()) {
      for (const { plain, term, isName } of wordsIn(words)) {
        const number = SMALL_NUMBERS.indexOf(plain);
        const said = number > 1 ? String(number) : term;
        const isTelling = isNumber(said) || !(isName || isFiller(plain) || MANNER.test(plain));
        if (isTelling && !claim.has(said)) claim.set(said, denials % 2 === 1);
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
  const shared = sharedTerms(a, b);
  return shared.filter((term) => a.get(term) !== b.get(term)).length > shared.length / 2;
}

export function isNumber(term: string): boolean {
  return /^\d/.test(term);
}
