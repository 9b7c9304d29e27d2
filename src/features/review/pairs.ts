import { termSet } from "../../language/resemblance.ts";
import { wordingIn } from "../../model/document.ts";
import { overlap } from "../../model/item_paths.ts";
import { timeOf } from "../../model/supersession.ts";
import type { ViewItem } from "../../model/view.ts";
import { sumOf } from "../../util/lists.ts";
import { compare } from "../../util/text.ts";
import { similarTo } from "../../view/similar.ts";
import { Index, segmentFor } from "../../view/segment.ts";
import { contradiction, type Statement, statementsIn } from "./contradiction.ts";

/** Items that repeat or may contradict the first of them, oldest first. */
export interface Likeness {
  items: ViewItem[];
  /** From 0 to 1. */
  closeness: number;
  /** Why they may contradict each other. Without it, they repeat. */
  sign?: string;
}

interface Profile {
  item: ViewItem;
  text: string;
  terms: Set<string>;
  weight: number;
  statements?: Statement[];
}

const REPEATS = 0.5;
/** Two short items share much by chance. */
const SHORT_REPEATS = 0.75;
const SHORT = 12;
const SAME_SUBJECT = 0.25;
const MOST_READ = 2_000;

/**
 * `holdTogether` says whether some conversation is given both of two items. One that has joined a group is compared with
 * no later one, so many copies make one finding and little work.
 */
export function likenessesAmong(
  items: readonly ViewItem[],
  holdTogether: (a: ViewItem, b: ViewItem) => boolean,
): Likeness[] {
  const oldestFirst = items.toSorted((a, b) => compare(timeOf(a), timeOf(b)));
  const texts = oldestFirst.map(({ document }) => wordingIn(document).slice(0, MOST_READ));
  const index = new Index([segmentFor(texts, (text) => text)]);
  const weightOf = weigher(index);
  const earlier = new Map<number, Profile>();
  const repeats = new Map<Profile, Likeness>();
  const conflicts = new Map<Profile, Likeness>();

  for (const [i, item] of oldestFirst.entries()) {
    const terms = termSet(texts[i]!);
    const own: Profile = { item, text: texts[i]!, terms, weight: sumOf([...terms], weightOf) };
    const matches = similarTo(index, terms, (number) => earlier.has(number)).map((number) => earlier.get(number)!)
      .filter((other) => areComparable(other, own))
      .flatMap((other) => matchOf(other, own, weightOf) ?? []);
    const best = matches.sort((a, b) => b.closeness - a.closeness).find(({ other }) => holdTogether(other.item, item));
    if (!best) {
      earlier.set(i, own);
      continue;
    }
    const { other, closeness, sign } = best;
    const groups = sign ? conflicts : repeats;
    if (!groups.has(other)) groups.set(other, { items: [other.item], closeness, sign });
    groups.get(other)!.items.push(item);
  }
  return [...conflicts.values(), ...repeats.values()];
}

/** A term counts for less the more items have it. Shares are used, so that a larger memory has the same weights. */
function weigher(index: Index<string>): (term: string) => number {
  const total = Math.max(index.lengths.length, 200);
  return (term) => Math.log(1 + Math.min(total / index.postingsOf(term).size, 100));
}

function matchOf(
  other: Profile,
  own: Profile,
  weightOf: (term: string) => number,
): { other: Profile; closeness: number; sign?: string } | undefined {
  const shared = [...own.terms].filter((term) => other.terms.has(term));
  const closeness = sumOf(shared, weightOf) / Math.sqrt(own.weight * other.weight);
  if (closeness < SAME_SUBJECT) return undefined;
  if (own.item.document.text === other.item.document.text) return { other, closeness };
  own.statements ??= statementsIn(own.text);
  other.statements ??= statementsIn(other.text);
  // A dead end denies by its section, whatever its words.
  const hasDeadEnd = [own, other].some(({ item }) => item.document.section === "dead-ends");
  const sign = hasDeadEnd ? undefined : contradiction(other.statements, own.statements);
  if (sign) return { other, closeness, sign };
  if (hasDeadEnd && own.item.document.section !== other.item.document.section) return undefined;
  const fewer = Math.min(own.terms.size, other.terms.size);
  const isRepeat = fewer < SHORT
    ? closeness >= SHORT_REPEATS && (shared.length === fewer || shared.length >= 0.85 * fewer)
    : closeness >= REPEATS;
  return isRepeat ? { other, closeness } : undefined;
}

function areComparable(a: Profile, b: Profile): boolean {
  if (governOtherFiles(a.item, b.item)) return false;
  // A short item takes its subject from its sub-heading.
  const [topic, otherTopic] = [a, b].map(({ item }) => item.document.topics?.join());
  return !topic || !otherTopic || topic === otherTopic || Math.min(a.terms.size, b.terms.size) >= SHORT;
}

/** A rule holds only for its paths, while a decision's are merely the files that were being edited. */
function governOtherFiles({ document: a }: ViewItem, { document: b }: ViewItem): boolean {
  const areRulesWithPaths = [a, b].every(({ section, details }) => section === "constraints" && details.paths?.length);
  // With no checkout to ask, a name may be in any folder.
  return areRulesWithPaths && !overlap(a.details, b.details, () => false);
}
