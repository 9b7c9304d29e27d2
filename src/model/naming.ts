import { withoutDetails } from "../markdown/details.ts";
import { markerOf, wordingOf } from "../markdown/wording.ts";
import { distinctBy } from "../util/lists.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, listWithin, loose, oneLine } from "../util/text.ts";
import { type Document, labelled, wordingIn } from "./document.ts";
import { shownText } from "./shown.ts";
import type { View, ViewItem } from "./view.ts";

const ID = /^[#[`(]*([0-9a-z]{7})[\]`)]*$/i;

/**
 * The item that some text names, with its repeats: the one with that id, or that very wording, or failing that the only
 * one that contains it. `scopes` are searched in turn, and a nearer one hides those after it. An id also names an item
 * that is in none of them.
 */
export function itemsNamed(view: View, scopes: readonly (readonly ViewItem[])[], name: string): ViewItem[] {
  const found = itemsMatching(view, scopes, name);
  if (!found.length) {
    const what = mayBeId(name) ? "has the id or contains" : "contains";
    throw new Problem(`No item ${what} "${excerpt(name)}", so nothing was saved.`, "`context_get` shows the items.");
  }
  const different = distinctBy(found, ({ document }) => document.key);
  if (different.length > 1) throw ambiguity(name, different);
  return found;
}

/** As `itemsNamed`, but there may be none or several. A person remembers an item's words, if not their order. */
export function itemsMatching(
  view: View,
  scopes: readonly (readonly ViewItem[])[],
  name: string,
  { inAnyOrder = false } = {},
): ViewItem[] {
  const text = withoutDetails(name).trim();
  const wanted = wordingOf(text);
  if (!wanted) throw new Problem("The name of an item is blank.", "Give its id, its text, or a part of that.");
  const part = loose(wanted.replace(/…$/, ""));
  const shown = wordingOf(shownText(text));
  const tests: ((document: Document) => boolean)[] = [
    // Its number tells a step from a repeat of it.
    (document) => /^\d/.test(markerOf(text)) && document.text === text,
    (document) => wordingIn(document) === shown,
    (document) => loose(wordingIn(document)).includes(part),
    (document) => unpunctuated(labelled(document)).includes(unpunctuated(wanted) || wanted),
    (document) => inAnyOrder && part.split(" ").every((word) => loose(labelled(document)).includes(word)),
  ];
  const among = (lists: typeof scopes, test: (document: Document) => boolean): ViewItem[] | undefined =>
    lists.map((list) => list.filter(({ document }) => document.kind !== "heading" && test(document)))
      .find(({ length }) => length);

  let found = among([...scopes, view.items], (document) => hasId(document, wanted));
  for (const test of tests) found ??= among(scopes, test);
  return found ?? [];
}

/** However it was copied: in brackets or backticks, after a #, or in capitals. */
export function hasId({ id }: Document, name: string): boolean {
  return name.length < 16 && ID.exec(name.trim())?.[1]?.toLowerCase() === id;
}

/** People go on typing after an id. */
export function idAtStartOf({ items }: View, text: string): string | undefined {
  const [first = ""] = text.split(/[\s.,:;!]/);
  return items.some(({ document }) => hasId(document, first)) ? first : undefined;
}

export function mayBeId(name: string): boolean {
  return ID.test(name.trim());
}

function unpunctuated(text: string): string {
  return oneLine(loose(text).replace(/[›>:#]|(?<=\s)-(?=\s)/g, " "));
}

function ambiguity(name: string, matches: readonly ViewItem[]): Problem {
  const quoted = listWithin(matches.map(({ document }) => `${document.id} "${excerpt(labelled(document))}"`), 500);
  return new Problem(
    `"${excerpt(name)}" matches ${matches.length} items (${quoted}), so nothing was saved.`,
    "Give its id, more of the text as it is quoted here, or its section.",
  );
}
