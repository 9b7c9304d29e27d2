import { type Block, indentOf } from "../markdown/blocks.ts";
import { type Details, detailsComment, detailsIn, withoutDetails } from "../markdown/details.ts";
import { likelySpellings, plainForm } from "../markdown/plain.ts";
import { replacedRemark, withoutReplaced } from "../markdown/replaced.ts";
import { MARKER, markerOf, wordingOf } from "../markdown/wording.ts";
import { remembering } from "../util/remembering.ts";
import { digest } from "../util/text.ts";
import { shownText } from "./shown.ts";

/** The unit of memory: a list entry with all its lines, a paragraph, or a lead-in with what it leads in to. */
export interface Item extends Block, UnderHeadings {
  /** The digest of its section and its plain form. Stored in files, so it must never change. */
  readonly identity: string;
  /** As `identity`, but different for the same words under another sub-heading. */
  readonly key: string;
  /** Its Markdown with no details, and with `-` for its bullet. */
  readonly text: string;
  /** That as readers are given it. */
  readonly shown: string;
  /** What it shows, on one line. */
  readonly wording: string;
  /** Its text in the form that no formatter changes. */
  readonly plain: string;
  readonly details?: Details;
  /** Who added it to a thread that is someone else's. */
  readonly addedBy?: string;
}

/** Where in a summary something is. */
export interface UnderHeadings {
  /** A section key; "" for text before any heading; `#` and the words of any other heading. */
  readonly section: string;
  /** The names of the headings that say what it is about. The same path is the same place, in any summary. */
  readonly path: string;
}

export function itemFrom({ kind, source, position }: Block, at: UnderHeadings): Item {
  const forms = kind === "entry" ? formsOfEntry(source) : formsOf(kind, source);
  return { kind, position, ...forms, ...digestsAt(at, forms.plain) };
}

type Forms = Pick<Item, "source" | "text" | "shown" | "wording" | "plain" | "details">;

/** A server reads a thread again after each save, and nearly all of it is as it was. */
const REMEMBERED = 5_000_000;
const formsOfEntry = remembering(REMEMBERED, (source) => formsOf("entry", source));

function formsOf(kind: Block["kind"], source: string): Forms {
  const bare = withoutDetails(source);
  const details = bare === source ? undefined : detailsIn(source);
  // In an item that supersedes nothing, such an ending is its writer's own.
  const text = tidied(kind, details?.supersedes?.length ? withoutReplaced(bare) : bare);
  const shown = shownText(text);
  const wording = wordingOf(shown.trimStart());
  const plain = plainForm(text.trimStart().replace(MARKER, ""));
  return { source, text, shown, wording, plain, details };
}

function tidied(kind: Block["kind"], bare: string): string {
  return kind === "entry" ? tidyEntry(bare) : kind === "list" ? bare.replace(/^[*+•](?=[ \t]|$)/gm, "-") : bare;
}

/** The item as it is under other headings. */
export function placedAt(item: Item, at: UnderHeadings): Item {
  return item.section === at.section && item.path === at.path ? item : { ...item, ...digestsAt(at, item.plain) };
}

/** Its key to the releases that took the digest of its wording as it is written. It is what they read in a file. */
export function releasedKeyOf(item: Item): string {
  return digest(`${item.path}\n${writtenWording(item)}`);
}

/** By an item's source and then its path, so that the text isn't copied. */
const formerKeys = remembering(REMEMBERED, () => new Map<string, string[]>());

/** The other keys that those releases may have stored for it, now or before a formatter ran. */
export function formerKeysOf(item: Item): string[] {
  const byPath = formerKeys(item.source);
  if (!byPath.has(item.path)) {
    const keys = likelySpellings(writtenWording(item)).map((wording) => digest(`${item.path}\n${wording}`));
    byPath.set(item.path, keys.filter((key) => key !== item.key));
  }
  return byPath.get(item.path)!;
}

/** To earlier releases, the words that it replaces are a part of it. */
export function writtenWording({ kind, source, text }: Item): string {
  return wordingOf((source.includes("~~") ? tidied(kind, withoutDetails(source)) : text).trimStart());
}

/** `replaced` are the wordings of what it supersedes. Without them, it keeps any that it shows. */
export function withDetails(item: Item, details: Details, replaced: readonly string[] = []): Item {
  if (item.kind === "aside") return item;
  const written = withoutDetails(item.source).trimEnd();
  const bare = item.details?.supersedes?.length ? withoutReplaced(written) : written;
  const remark = replaced.length ? replacedRemark(replaced) : written.slice(bare.length).trim();
  const lastLine = bare.slice(bare.lastIndexOf("\n") + 1);
  // On the line of a fence, a table's row or a line of code, a comment would become a part of that.
  const isProse = item.kind !== "other" && !/```|~~~|^\s*(?:(?:[-*+]|\d+[.)]) +)*(?:[<#>]|[-=*_ ]*$)/.test(lastLine) &&
    (lastLine === bare || !/\||^(?: {6}|\s*\t)(?!\s*(?:[-*+]|\d+[.)]) )/.test(lastLine));
  const margin = item.kind === "entry" ? " ".repeat(indentOf(bare) + markerOf(bare.trimStart()).length) : "";
  const source = `${bare}${isProse ? " " : `\n${margin}`}${remark && `${remark} `}${detailsComment(details)}`;
  return { ...item, source, details: detailsIn(source) };
}

function digestsAt({ section, path }: UnderHeadings, plain: string): UnderHeadings & Pick<Item, "identity" | "key"> {
  const identity = digest(`${section}\n${plain}`);
  return {
    section,
    path,
    identity,
    key: path === section ? identity : digest(`${path.split("\n").map(plainForm).join("\n")}\n${plain}`),
  };
}

/** An entry at the margin, with one space after its marker. */
export function tidyEntry(source: string): string {
  if (/^- \S/.test(source)) return source.trimEnd();
  const margin = new RegExp(`^ {1,${indentOf(source) || 1}}`, "gm");
  const text = indentOf(source) ? source.replace(margin, "") : source;
  return text.replace(MARKER, (marker) => /\d/.test(marker) ? `${marker.trim()} ` : "- ").trimEnd();
}
