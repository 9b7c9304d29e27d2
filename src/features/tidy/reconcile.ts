import { compare } from "../../util/text.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import { itemsOf } from "../../model/summary.ts";
import { addItems, itemsNotIn, removeItems } from "../../model/summary_edits.ts";
import type { Thread } from "../../model/thread.ts";

const FIELDS = ["title", "parentId", "status", "mergedInto", "branch", "author"] as const;

/**
 * One thread from two versions of it. Every item of either is kept, apart from those that the version they both come
 * from shows one side to have retracted. Where both changed a field, the later save wins.
 */
export function reconcile(sides: readonly [Thread, Thread], base?: Thread): Thread {
  const [older, newer] = sides[0].updatedAt <= sides[1].updatedAt ? sides : [sides[1], sides[0]];
  const retracted = new Set(
    sides.flatMap((side) => itemsOf(itemsNotIn(base?.summary ?? [], side.summary))).map(({ key }) => key),
  );
  const both = <T>(pick: (thread: Thread) => readonly T[]): T[] => [...new Set([...pick(older), ...pick(newer)])];
  const paths = both((thread) => thread.paths).slice(-MAX_PATHS);
  const fingerprints = Object.entries({ ...older.fingerprints, ...newer.fingerprints });
  return {
    ...newer,
    ...Object.fromEntries(FIELDS.filter((key) => base && newer[key] === base[key]).map((key) => [key, older[key]])),
    summary: removeItems(addItems(older.summary, newer.summary), ({ key }) => retracted.has(key)),
    carried: newer.carried ?? older.carried,
    takenBack: both((thread) => thread.takenBack ?? []),
    paths,
    fingerprints: Object.fromEntries(fingerprints.filter(([path]) => paths.includes(path))),
    folded: both((thread) => thread.folded),
    repeats: both((thread) => thread.repeats),
    setAt: Object.fromEntries(
      sides.flatMap(({ setAt }) => Object.entries(setAt)).sort(([, a], [, b]) => compare(a, b)),
    ),
    foreign: newer.foreign.length ? newer.foreign : older.foreign,
  };
}
