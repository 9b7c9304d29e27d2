import type { Block } from "../markdown/blocks.ts";
import type { Details } from "../markdown/details.ts";
import { wordingOf } from "../markdown/wording.ts";
import { clip } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";

/** An item as its readers have it: plain data, which can be stored in an index. */
export interface Document {
  /** The short name that people use for it. */
  id: string;
  identity: string;
  key: string;
  /** What earlier releases called it, and what a file calls it that every release is to read. */
  formerKeys?: string[];
  releasedKey?: string;
  /** A `heading` has nothing under it, and may be all that someone had to say. It is shown, but is no item. */
  kind: Block["kind"];
  section: string;
  /** The headings above it, as a context shows them. */
  headings: string[];
  /** Of those, the words of the ones that say what it is about. */
  topics?: string[];
  /** Its Markdown, as it is shown. */
  text: string;
  details: Details;
  /** It says why its thread was closed or reopened, in words that mean nothing away from that thread. */
  isReason?: boolean;
  /** It is such a reason as other threads are given it. This is the key of the item, or "" if none was saved. */
  standsFor?: string;
}

/** What it says, on one line. */
export function wordingIn({ text }: Document): string {
  return wordingOf(text.trimStart());
}

/** Its words after those of its sub-headings, for showing it away from them. */
export function labelled(document: Document): string {
  return [...document.topics ?? [], wordingIn(document)].join(" › ");
}

/** A constraint that holds for every file. These come first, and are owed if there is no room for them. */
export function isGeneralRule({ section, kind, details }: Document): boolean {
  return section === "constraints" && kind !== "heading" && !details.paths?.length;
}

const MOST_WORDS_IN_NAME = 8;

/** A path that no file has may be any text, which no rendered diff has shown. So it gets no room for a sentence. */
export function shownPathOfItem(path: string): string {
  const words = visibleText(path).split(/\s+/);
  const isLongWinded = words.length > 3 ||
    path.split("/").some((name) => name.split(/[^A-Za-z\u00c0-\uffff]+/).length > MOST_WORDS_IN_NAME);
  return isLongWinded ? clip(words[0]!.split(/(?<=.)[_:]/)[0]!, 20).replace(/…?$/, "…") : words.join(" ");
}
