import { distinctBy, sumOf } from "../../util/lists.ts";
import { isGeneral, meaningfulWords, rarityOf } from "../common_words.ts";
import { termSet } from "../resemblance.ts";
import type { Word } from "../terms.ts";
import { cutInTheMiddle } from "./pasted.ts";

/** This share of a prompt's words is enough, however much was said before. */
const PLAINLY_SAME = 0.5;
const AT_ONCE = 40;

/** Whether a prompt goes on with the subject of some earlier texts. One with no subject of its own can only mean theirs. */
export function hasSameSubject(prompt: string, earlier: readonly string[]): boolean {
  const words = meaningfulWords(cutInTheMiddle(prompt, 2_000)).filter((word) => !word.isName && !isGeneral(word));
  const subjects = distinctBy(words, ({ term }) => term);
  if (!subjects.length) return true;
  const weightOf = ({ plain }: Word): number => [0.5, 0.8, 1][rarityOf(plain)]!;
  const all = sumOf(subjects, weightOf);
  const known = new Set<string>();
  let shared = 0;
  // A week has hundreds of texts, and the latest usually decide.
  for (const texts = [...new Set(earlier)]; texts.length && shared < PLAINLY_SAME * all;) {
    const latest = texts.splice(-AT_ONCE).map((text) => cutInTheMiddle(text, 1_000));
    for (const term of termSet(latest.join("\n"))) known.add(term);
    shared = sumOf(subjects.filter(({ term }) => known.has(term)), weightOf);
  }
  // The more was said before, the more words any prompt shares with it by chance.
  const needed = known.size < 100 ? 0.2 : 0.4;
  const share = shared / all;
  return share >= PLAINLY_SAME || (share >= needed && shared >= 0.8);
}
