// For whoever reads the file, an item ends with the words that it replaces, struck through. They are no part of it.
import { excerpt } from "../util/text.ts";

const STRUCK = String.raw`~~(?:\\[^]|[^~\\]){1,1000}~~`;
const REPLACED = new RegExp(String.raw`\s+\(replaces\s+${STRUCK}(?:;\s+${STRUCK})*(?:\s+and\s+\d+\s+more)?\)\s*$`);
const LONGEST = 240;
const MOST = 3;

/** `text` has no details. */
export function withoutReplaced(text: string): string {
  const start = text.includes("~~") ? text.lastIndexOf("(replaces") : -1;
  if (start < 0) return text;
  const end = text.slice(0, start).trimEnd().length;
  return REPLACED.test(text.slice(end)) ? text.slice(0, end) : text;
}

export function replacedRemark(wordings: readonly string[]): string {
  const struck = wordings.slice(0, MOST).map((wording) => `~~${asPlainText(excerpt(wording, LONGEST))}~~`);
  const more = wordings.length > MOST ? ` and ${wordings.length - MOST} more` : "";
  return `(replaces ${struck.join("; ")}${more})`;
}

/** A cut may leave a mark of Markdown's open. */
function asPlainText(wording: string): string {
  return wording.replaceAll("`", "").replace(/[\\~<>|*[\]]|(?<!\w)_|_(?!\w)/g, "\\$&")
    .replaceAll("(replaces", "( replaces");
}
