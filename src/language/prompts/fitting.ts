import { sumOf } from "../../util/lists.ts";
import { clip, plainText } from "../../util/text.ts";
import { followUpsIn } from "./follow_ups.ts";
import { cutInTheMiddle, withPastesCut } from "./pasted.ts";
import { isGoAhead, isQuestion, rulesIn } from "./reading.ts";

/** One thing that the user said: a prompt, an answer to a question, or a reason for a refusal. */
export interface Said {
  at: number;
  text: string;
  /** As `project/thread`. */
  thread: string;
}

export interface Fitted {
  text: string;
  /** What isn't there whole, and still says something. */
  dropped: Said[];
}

const HEADING = "## The user's words so far\nA record, oldest first. Later words override earlier ones.";
const MARK = "\n» ";
const NOTE = "\n(Some are left out for space; memory_search finds them.)";
/** In characters, with the heading and the marks. It fits in one hook. */
export const MAX_WORDS = 8_000;
/** The last length that a text is shortened to, and the share of any such length that its two ends get. */
const [SHORT, ENDS] = [300, 0.7];

interface Kept {
  said: Said;
  text: string;
  /** Its sentences on the subject of an earlier rule. */
  followUps: string[];
}

/** The words verbatim and in order. Over the limit, what matters least goes first. */
export function fitWords(words: readonly Said[], limit: number = MAX_WORDS): Fitted {
  let kept: Kept[] = words.map((said) => ({ said, text: said.text.trim(), followUps: [] }));
  const sizeOf = ({ text }: Kept): number => MARK.length + text.length;
  const excess = (): number => HEADING.length + NOTE.length + sumOf(kept, sizeOf) - limit;
  /** Changes entries, oldest first, only until they fit. "" drops one. */
  const reduce = (change: (entry: Kept, index: number) => string): void => {
    let over = excess();
    kept = kept.filter((entry, i) => {
      if (over <= 0) return true;
      const text = change(entry, i);
      over -= text ? entry.text.length - text.length : sizeOf(entry);
      entry.text = text;
      return text !== "";
    });
  };
  const unlessRule = ({ text, followUps }: Kept): string => rulesIn(text).length ? text : followUps.join(" … ");

  const lastPlaces = new Map(kept.map(({ text }, i) => [text, i]));
  reduce(({ text }, i) => isGoAhead(text) || lastPlaces.get(text) !== i ? "" : text);
  reduce(({ text }) => withPastesCut(text, 3));
  reduce(({ text }) => withPastesCut(text, 1));
  kept = withinReach(kept, limit);
  const followUps = excess() > 0 ? followUpsIn(kept.map(({ text }) => text)) : [];
  kept = kept.map((entry, i) => ({ ...entry, followUps: followUps[i] ?? [] }));
  reduce((entry) => isQuestion(entry.text) ? unlessRule(entry) : entry.text);
  reduce((entry) => shortened(entry, limit / 4));
  // The latest is the work in hand, whatever it reads as.
  reduce((entry, i) => i === kept.length - 1 ? entry.text : unlessRule(entry));
  reduce((entry) => shortened(entry, SHORT));
  // The oldest go first, so no rule outlasts what followed it up.
  reduce(() => "");

  const whole = new Set(kept.filter(({ said, text }) => text === said.text.trim()).map(({ said }) => said));
  const dropped = words.filter((said) => !whole.has(said) && !isGoAhead(said.text));
  const body = kept.map(({ text }) => MARK + text).join("");
  return { text: body && plainText(HEADING + body + (dropped.length ? NOTE : "")), dropped };
}

/** Without what came before rules enough to fill the limit. That would go in the end, and a week may have hundreds. */
function withinReach(kept: Kept[], limit: number): Kept[] {
  let leastSize = 0;
  for (let first = kept.length - 1; first > 0; first--) {
    const { text } = kept[first]!;
    if (rulesIn(text).length) leastSize += Math.min(text.length, ENDS * SHORT);
    if (leastSize > limit) return kept.slice(first);
  }
  return kept;
}

/** Its two ends, and the follow-ups and the rules in between. */
function shortened({ text, followUps }: Kept, limit: number): string {
  if (text.length <= limit + 20) return text;
  const ends = cutInTheMiddle(text, ENDS * limit);
  const rules = [...new Set([...followUps, ...rulesIn(text)])].filter((rule) => !ends.includes(rule)).join(" ");
  const result = rules ? `${ends} [and in between: ${clip(rules, limit)}]` : ends;
  return result.length < text.length ? result : text;
}
