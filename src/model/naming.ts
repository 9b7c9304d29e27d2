import { distinctBy } from "../util/lists.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, listWithin, loose, oneLine } from "../util/text.ts";
import { withoutDetails } from "../markdown/details.ts";
import { type Item, markerOf, wordingOf } from "./item.ts";
import { type Part, topicsOf } from "./summary.ts";
import type { Thread } from "./thread.ts";

/** An item where it stands. */
export interface Located {
  item: Item;
  part: Part;
  thread: Thread;
}

export function locatedIn(thread: Thread): Located[] {
  return thread.summary.flatMap((part) => part.items.map((item) => ({ item, part, thread })));
}

/** An item's words after those of its sub-headings, for showing it away from them. */
export function labelled({ item, part }: Pick<Located, "item" | "part">): string {
  return [...topicsOf(part), item.wording].join(" › ");
}

/**
 * The item that some text names, with its repeats: the one with that very wording, or failing that the only one that
 * contains it. `scopes` are searched in turn, and a nearer one hides those after it.
 */
export function itemsNamed(scopes: readonly (readonly Located[])[], name: string): Located[] {
  const text = withoutDetails(name).trim();
  const wanted = wordingOf(text);
  if (!wanted) throw new Problem("The name of an item is blank.", "Give its text, or a part of it.");
  const part = loose(wanted.replace(/…$/, ""));
  const tests: ((found: Located) => boolean)[] = [
    // Its number tells a step from a repeat of it.
    ({ item }) => /^\d/.test(markerOf(text)) && item.text === text,
    ({ item }) => item.wording === wanted,
    ({ item }) => loose(item.wording).includes(part),
    (found) => unpunctuated(labelled(found)).includes(unpunctuated(wanted) || wanted),
  ];
  for (const test of tests) {
    const found = scopes.map((scope) => scope.filter(test)).find(({ length }) => length);
    if (!found) continue;
    const different = distinctBy(found, ({ item }) => item.key);
    if (different.length === 1) return found;
    throw ambiguity(name, different);
  }
  throw new Problem(`No item contains "${excerpt(name)}", so nothing was saved.`, "`context_get` shows the items.");
}

function unpunctuated(text: string): string {
  return oneLine(loose(text).replace(/[›>:#]|(?<=\s)-(?=\s)/g, " "));
}

function ambiguity(name: string, matches: readonly Located[]): Problem {
  const quoted = listWithin(matches.map((match) => `"${excerpt(labelled(match))}"`), 500);
  return new Problem(
    `"${excerpt(name)}" matches ${matches.length} items (${quoted}), so nothing was saved.`,
    "Give more of the text as it is quoted here, or its section.",
  );
}
