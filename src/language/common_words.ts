// How much a word says about the subject of a text, known before any memory has been read. A memory of ten items has no
// statistics to tell "please" from "webhook".
import { lookUp } from "./table.ts";
import { type Word, wordsIn } from "./terms.ts";
import LISTS from "./word_lists.ts";

let fillers: Set<string> | undefined;

export function isFiller(plain: string): boolean {
  fillers ??= new Set(LISTS.fillers.trim().split(" "));
  return fillers.has(plain);
}

/** A word of the English list counts with its inflections only: "containers" has the stem of "contain", and is a subject. */
export function isGeneral({ plain, term }: Word): boolean {
  return [plain, ...uninflected(plain)].some((word) => LISTS.general.includes(` ${word} `)) ||
    LISTS.generalTerms.includes(` ${term} `);
}

/** The English words that this one may be a form of. */
function uninflected(plain: string): string[] {
  const stem = /^([a-z]{2,}?)(?:e?s|ed|ing|ly)$/.exec(plain)?.[1];
  return stem ? [stem, `${stem}e`, stem.replace(/i$/, "y"), stem.replace(/(.)\1$/, "$1")] : [];
}

/** 0 for the 4,000 commonest English words, 1 for the next 7,000, and 2 for any other. */
export function rarityOf(plain: string): 0 | 1 | 2 {
  return Number(/^[a-z]+$/.test(plain) && lookUp(LISTS.rarities, plain) || 2) as 0 | 1 | 2;
}

/** The words that aren't filler in English, nor in the text's own language. One's "die" is another's "the". */
export function meaningfulWords(text: string): Word[] {
  const words = wordsIn(text);
  const rest = words.filter(({ plain }) => !isFiller(plain));
  const fillers = words.length - rest.length;
  if (fillers > words.length / 3 && rest.every(({ plain }) => plain < "\x7f")) return rest;

  const languages = new Map<string, number[]>();
  const counts: number[] = [];
  for (const { plain } of words) {
    if (!languages.has(plain)) languages.set(plain, lookUp(LISTS.languages, plain)?.split(",").map(Number) ?? []);
    for (const language of languages.get(plain)!) counts[language] = (counts[language] ?? 0) + 1;
  }
  const most = Math.max(0, ...counts.filter(Boolean));
  const own = counts.indexOf(most);
  const isForeign = most > fillers || most >= 3;
  return rest.filter(({ plain }) => !languages.get(plain)!.includes(own) || (!isForeign && plain < "\x7f"));
}
