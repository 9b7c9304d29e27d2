import { distinctBy } from "../util/lists.ts";
import { clip, compare } from "../util/text.ts";
import { covers, filesNamedIn, slotsCovering, slotsNaming } from "./by_file.ts";
import type { Library, Recollection, Slot } from "./library.ts";
import { type Match, rankItems, relevant } from "./rank.ts";

// What each occasion recalls, the best first. Whether it was given before, and how much fits, is for the caller.

/** Only the first few of these can be shown. */
const MOST_BY_FILE = 200;

/** By its words, after whatever is about the files that it names. */
export function recallForText(library: Library, text: string): Recollection[] {
  const matches = rankItems(library, text);
  const files = filesNamedIn(text);
  // People name a file by the end of its path, or paste it from the top of the disk.
  const isNamed = (path: string): boolean =>
    files.some((file) =>
      covers(path, file) || path.endsWith(`/${file}`) || (path.includes("/") && file.endsWith(`/${path}`))
    );
  const byFile = files.length ? inOrderOfUse(library, slotsCovering(library, isNamed), matches) : [];
  const byWords = relevant(matches).flatMap(({ slot }) => library.current(slot) ?? []);
  // A much-discussed file must not crowd out what the words are about.
  return distinctBy([...byFile.slice(0, 3), ...byWords, ...byFile], ({ key }) => key);
}

/** `workInHand` is asked for only if there is something to put in order. */
export function recallForFiles(library: Library, files: readonly string[], workInHand: () => string): Recollection[] {
  const slots = [
    ...files.flatMap((file) => slotsNaming(library, file)),
    ...slotsCovering(library, (path) => files.some((file) => covers(path, file))),
  ];
  const matches = slots.length > 1 ? rankItems(library, `${workInHand()}\n${files.join(" ")}`) : [];
  return inOrderOfUse(library, slots, matches);
}

/** An error has many words that any other might have too, so each item must match clearly by itself. */
export function recallForFailure(library: Library, command: string, error: string): Recollection[] {
  const matches = rankItems(library, `${clip(command, 1_000)}\n${error}`).filter(({ evidence }) => evidence > 0);
  const found = matches.flatMap(({ slot }) => library.current(slot) ?? []);
  return distinctBy(
    found.filter(({ section }) => section === "dead-ends" || section === "decisions"),
    ({ key }) => key,
  );
}

/** Constraints first, then the most relevant, then the newest. */
function inOrderOfUse(library: Library, slots: readonly Slot[], matches: readonly Match[]): Recollection[] {
  const scores = new Map(matches.map(({ slot, score }) => [slot.shelf.keyOf(slot.index), score]));
  const all = slots.toReversed().flatMap((slot) => library.current(slot) ?? []);
  const isRule = ({ section }: Recollection): number => Number(section === "constraints");
  return distinctBy(all, ({ key }) => key).sort((a, b) =>
    isRule(b) - isRule(a) || (scores.get(b.key) ?? 0) - (scores.get(a.key) ?? 0) ||
    compare(b.details.at ?? "", a.details.at ?? "")
  ).slice(0, MOST_BY_FILE);
}
