import { conform, isRecord, parseJson } from "../util/json.ts";
import { unicodeEscape } from "../util/text.ts";
import { visibleText } from "../util/visible.ts";

/** What a lasting item knows of itself. It lives in one HTML comment at the item's end. */
export interface Details {
  /** A day or, where its order within that day matters, an ISO time. */
  readonly at?: string;
  readonly author?: string;
  /** The thread that it was first saved in. */
  readonly thread?: string;
  /** Files, folders or globs, from the top of the checkout. */
  readonly paths?: readonly string[];
  /** For each of the paths, its content when the item was saved. */
  readonly was?: readonly string[];
  /**
   * For each file or name in the code that it mentions, one file that was or had that when the item was saved. A "?"
   * follows where that was not yet committed. It is empty, not absent, if none of them was there.
   */
  readonly names?: Readonly<Record<string, string>>;
  /** It holds in its thread and below, and no merge carries it. */
  readonly threadOnly?: boolean;
  /** The keys of the items that it replaces, as every release knows them. */
  readonly supersedes?: readonly string[];
  /** For those of them that a formatter or a new sub-heading would change, the digest that stays. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** The tasks or symptoms that should bring it up. It is searched, but never shown to a model. */
  readonly findBy?: string;
  /** As it is written. `readCheck` says whether it is sound. */
  readonly check?: unknown;
  /** The last day that it holds. */
  readonly until?: string;
  /** Set on the reason for which its thread was given this status. */
  readonly reason?: string;
  /** The file that it was imported from, and the digest of its words as they were imported. */
  readonly source?: string;
  readonly imported?: string;
}

/** An editor may have wrapped it. */
const COMMENT = /(?<!`)<!--\s+tm\s+(\{[^<>]*\})\s+-->/g;

const isDate = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d(?:T[\d:.]+Z?|T[\d:.]+[+-][\d:]+)?$/.test(text) &&
  !Number.isNaN(Date.parse(text));
const isVisibleLine = (text: string): boolean => !/[\t\n\u2028\u2029]/.test(text) && visibleText(text) === text;
/** No rendered diff shows a comment, so nothing that a model is shown of one may have room for a sentence. */
const TEXTS: Record<string, (text: string) => boolean> = {
  at: isDate,
  until: isDate,
  author: (text) => isVisibleLine(text) && /^[^:]{0,80}$/.test(text) && text.split(/\s/).length <= 5,
  thread: (text) => /^[a-z0-9-]{1,200}$/.test(text),
  findBy: isVisibleLine,
  reason: isVisibleLine,
  source: isVisibleLine,
  imported: isVisibleLine,
};
const LISTS = ["paths", "was", "supersedes"];
const TABLES = ["aliases", "names"];

/** People go on typing after the comment, so it needn't be last. One that is quoted in a fence is only text. */
export function withoutDetails(source: string): string {
  const found = commentIn(source);
  return found ? source.slice(0, found.index).trimEnd() + source.slice(found.index + found[0].length) : source;
}

/** Whatever is malformed is passed over, and keys that aren't ours are kept. */
export function detailsIn(source: string): Details | undefined {
  const json = jsonIn(source);
  if (!isRecord(json)) return undefined;
  for (const key of malformedKeys(json)) delete json[key];
  for (const key of LISTS) if (key in json) json[key] = conform(json[key], [""]);
  return json;
}

/** The names of the details that are passed over, or "comment" if it can't be read at all. */
export function malformedDetails(source: string): string[] {
  const json = jsonIn(source);
  if (json === undefined) return commentIn(source) ? ["comment"] : [];
  return isRecord(json) ? malformedKeys(json) : [];
}

function jsonIn(source: string): unknown {
  const json = commentIn(source)?.[1];
  return json && parseJson(json.replace(/\s*\n\s*/g, " "));
}

function malformedKeys(json: Record<string, unknown>): string[] {
  return Object.keys(json).filter((key) => {
    const value = json[key];
    if (Object.hasOwn(TEXTS, key)) return typeof value !== "string" || !TEXTS[key]!(value);
    return TABLES.includes(key) && (!isRecord(value) || Object.values(value).some((each) => typeof each !== "string"));
  });
}

export function detailsComment(details: Details): string {
  const isEmpty = (value: unknown): boolean =>
    !value || (typeof value === "object" && !Object.values(value).some(Boolean));
  const json = JSON.stringify(
    Object.fromEntries(Object.entries(details).filter(([key, value]) => key === "names" ? value : !isEmpty(value))),
  );
  // Nothing in it may end the comment, split a table's cell, or be changed when white space is folded.
  return `<!-- tm ${json.replace(/[<>|`]|-(?=-)| (?= )|[^\S ]/g, unicodeEscape)} -->`;
}

function commentIn(source: string): RegExpExecArray | undefined {
  const found = source.includes("<!--") ? [...source.matchAll(COMMENT)].at(-1) : undefined;
  const rest = found ? source.slice(found.index + found[0].length) : "";
  return /^\s*(?:```|~~~)/m.test(rest) ? undefined : found;
}
