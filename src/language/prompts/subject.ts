import { distinctBy, sumOf } from "../../util/lists.ts";
import { isGeneral, meaningfulWords, rarityOf } from "../common_words.ts";
import { termSet } from "../resemblance.ts";
import type { Word } from "../terms.ts";
import { cutInTheMiddle } from "./pasted.ts";

/** Whether a prompt goes on with the subject of some earlier texts. One with no subject of its own can only mean theirs. */
export function hasSameSubject(prompt: string, earlier: readonly string[]): boolean {
  const words = meaningfulWords(cutInTheMiddle(prompt, 2_000)).filter((word) => !word.isName && !isGeneral(word));
  const subjects = distinctBy(words, ({ term }) => term);
  if (!subjects.length) return true;
  const known = termSet([...new Set(earlier)].map((text) => cutInTheMiddle(text, 1_000)).join("\n"));
  const weightOf = ({ plain }: Word): number => [0.5, 0.8, 1][rarityOf(plain)]!;
  const shared = sumOf(subjects.filter(({ term }) => known.has(term)), weightOf);
  // The more was said before, the more words any prompt shares with it by chance.
  const needed = known.size < 100 ? 0.2 : 0.4;
  const share = shared / sumOf(subjects, weightOf);
  return share >= 0.5 || (share >= needed && shared >= 0.8);
}
