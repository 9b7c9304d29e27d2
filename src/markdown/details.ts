import { conform, isRecord, parseJson } from "../util/json.ts";
import { unicodeEscape } from "../util/text.ts";

/** What a lasting item knows of itself. It lives in one HTML comment at the item's end. */
export interface Details {
  /** As an ISO time. */
  readonly at?: string;
  readonly author?: string;
  /** The thread that it was first saved in. */
  readonly thread?: string;
  /** Files, folders or globs, from the top of the checkout. */
  readonly paths?: readonly string[];
  /** For each of the paths, its content when the item was saved. */
  readonly was?: readonly string[];
  /** It holds in its thread and below, and no merge carries it. */
  readonly threadOnly?: boolean;
  /** The keys of the items that it replaces. */
  readonly supersedes?: readonly string[];
  /** Set on the reason for which its thread was given this status. */
  readonly reason?: string;
  /** The file that it was imported from, and the digest of its words as they were imported. */
  readonly source?: string;
  readonly imported?: string;
}

const START = "<!-- tm {";
const COMMENT = /\s*(?<!`)<!-- tm (\{[^<>]*\}) -->/g;
const TEXTS = ["at", "author", "thread", "reason", "source", "imported"];
const LISTS = ["paths", "was", "supersedes"];

/** People go on typing after the comment, so it needn't be last. One that is quoted in a fence is only text. */
export function withoutDetails(source: string): string {
  const found = commentIn(source);
  return found ? source.slice(0, found.index) + source.slice(found.index + found[0].length) : source;
}

/** Whatever is of the wrong type is passed over, and keys that aren't ours are kept. */
export function detailsIn(source: string): Details | undefined {
  const json = parseJson(commentIn(source)?.[1] ?? "null");
  if (!isRecord(json)) return undefined;
  for (const key of TEXTS) if (key in json && typeof json[key] !== "string") delete json[key];
  for (const key of LISTS) if (key in json) json[key] = conform(json[key], [""]);
  return json;
}

export function detailsComment(details: Details): string {
  const isEmpty = (value: unknown): boolean => !value || (Array.isArray(value) && !value.some(Boolean));
  const json = JSON.stringify(Object.fromEntries(Object.entries(details).filter(([, value]) => !isEmpty(value))));
  // Nothing in it may end the comment, split a table's cell, or be changed when white space is folded.
  return `<!-- tm ${json.replace(/[<>|`]|-(?=-)| (?= )|[^\S ]/g, unicodeEscape)} -->`;
}

function commentIn(source: string): RegExpExecArray | undefined {
  const at = source.lastIndexOf(START);
  if (at < 0) return undefined;
  COMMENT.lastIndex = source.slice(0, at).trimEnd().length;
  const found = COMMENT.exec(source);
  const rest = found ? source.slice(found.index + found[0].length) : "";
  return found && !/^\s*(?:```|~~~)/m.test(rest) ? found : undefined;
}
