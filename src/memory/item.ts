import { digest, oneLine } from "../util/text.ts";

/** The unit of memory: a top-level list entry with its indented lines, or a paragraph. */
export interface Item {
  /** The digest of its section and wording. Stored in files, so it must never change. */
  readonly id: string;
  /** A section key; "" for text before any heading; `#` and the words of any other heading. */
  readonly section: string;
  /** Markdown. */
  readonly text: string;
  /** What it says, on one line. */
  readonly wording: string;
  /** In team mode, who added it to a thread that is someone else's. */
  readonly addedBy?: string;
}

export const MARKER = /^(?:[-*+•]|\d{1,9}[.)])[ \t]+(?=\S)/;

export function itemIn(section: string, text: string): Item {
  const wording = wordingOf(text);
  return { id: digest(`${section}\n${wording}`), section, text, wording };
}

export function wordingOf(text: string): string {
  return oneLine(text.replace(MARKER, "")).normalize();
}

/** A constraint that holds everywhere. These come first, and are owed if there is no room for them. */
export function isStandingRule(item: Item): boolean {
  return item.section === "constraints";
}
