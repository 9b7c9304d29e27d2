import { sumOf } from "../../util/lists.ts";
import { compare } from "../../util/text.ts";
import { covers } from "../../view/by_file.ts";
import { termSet } from "../../language/resemblance.ts";
import { topicsOf } from "../../model/summary.ts";
import { timeOf } from "../../model/supersession.ts";
import { contradiction, type Statement, statementsIn } from "./contradiction.ts";
import { type Held, holdTogether } from "./held.ts";
import { Neighbours } from "./neighbours.ts";

/** Items that repeat or may contradict the first of them, oldest first. */
export interface Likeness {
  items: Held[];
  /** From 0 to 1. */
  closeness: number;
  /** Why they may contradict each other. Without it, they repeat. */
  sign?: string;
}

interface Profile {
  held: Held;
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

/** An item that has joined a group is compared with no later one, so many copies make one finding and little work. */
export function likenessesAmong(items: readonly Held[]): Likeness[] {
  const oldestFirst = items.toSorted((a, b) => compare(timeOf(a.item), timeOf(b.item)));
  const termSets = oldestFirst.map(({ item }) => termSet(item.wording.slice(0, MOST_READ)));
  const weightOf = weigher(termSets);
  const earlier = new Neighbours<Profile>();
  const repeats = new Map<Profile, Likeness>();
  const conflicts = new Map<Profile, Likeness>();

  for (const [i, held] of oldestFirst.entries()) {
    const terms = termSets[i]!;
    const own: Profile = { held, terms, weight: sumOf([...terms], weightOf) };
    const matches = earlier.near(terms).filter((other) => areComparable(other, own))
      .flatMap((other) => matchOf(other, own, weightOf) ?? []);
    const [best] = matches.sort((a, b) => b.closeness - a.closeness);
    if (!best) {
      earlier.add(own, terms);
      continue;
    }
    const { other, closeness, sign } = best;
    const groups = sign ? conflicts : repeats;
    if (!groups.has(other)) groups.set(other, { items: [other.held], closeness, sign });
    groups.get(other)!.items.push(held);
  }
  return [...conflicts.values(), ...repeats.values()];
}

/** A term counts for less the more items have it. Shares are used, so that a larger memory has the same weights. */
function weigher(termSets: readonly Set<string>[]): (term: string) => number {
  const counts = new Map<string, number>();
  for (const terms of termSets) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const total = Math.max(termSets.length, 200);
  const weights = new Map([...counts].map(([term, count]) => [term, Math.log(1 + Math.min(total / count, 100))]));
  return (term) => weights.get(term)!;
}

function matchOf(
  other: Profile,
  own: Profile,
  weightOf: (term: string) => number,
): { other: Profile; closeness: number; sign?: string } | undefined {
  const shared = [...own.terms].filter((term) => other.terms.has(term));
  const closeness = sumOf(shared, weightOf) / Math.sqrt(own.weight * other.weight);
  if (closeness < SAME_SUBJECT) return undefined;
  if (own.held.item.wording === other.held.item.wording) return { other, closeness };
  own.statements ??= statementsIn(own.held.item.wording.slice(0, MOST_READ));
  other.statements ??= statementsIn(other.held.item.wording.slice(0, MOST_READ));
  // A dead end denies by its section, whatever its words.
  const hasDeadEnd = [own, other].some(({ held }) => held.item.section === "dead-ends");
  const sign = hasDeadEnd ? undefined : contradiction(other.statements, own.statements);
  if (sign) return { other, closeness, sign };
  if (hasDeadEnd && own.held.item.section !== other.held.item.section) return undefined;
  const fewer = Math.min(own.terms.size, other.terms.size);
  const isRepeat = fewer < SHORT
    ? closeness >= SHORT_REPEATS && (shared.length === fewer || shared.length >= 0.85 * fewer)
    : closeness >= REPEATS;
  return isRepeat ? { other, closeness } : undefined;
}

function areComparable(a: Profile, b: Profile): boolean {
  if (!holdTogether(a.held, b.held) || governOtherFiles(a.held, b.held)) return false;
  // A short item takes its subject from its sub-heading.
  const [topic, otherTopic] = [a, b].map(({ held }) => topicsOf(held.part).join());
  return !topic || !otherTopic || topic === otherTopic || Math.min(a.terms.size, b.terms.size) >= SHORT;
}

/** A rule holds only for its paths, while a decision's are merely the files that were being edited. */
function governOtherFiles(a: Held, b: Held): boolean {
  const [these, those] = [a, b].map(({ item }) => item.section === "constraints" ? item.details?.paths : undefined);
  if (!these?.length || !those?.length) return false;
  return !these.some((path) => those.some((other) => covers(path, other) || covers(other, path)));
}
