const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;

/** Replaces control characters and lone surrogates, unit for unit, so that a budget still holds. */
export function plainText(text: string): string {
  return text.replace(CONTROLS, "\ufffd").toWellFormed();
}

/** For a terminal, where the marks of right-to-left text could reorder what is around them. */
export function printable(text: string): string {
  return plainText(text).replace(REORDERING, "\ufffd");
}

/** One UTF-16 unit as JSON escapes it. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** The lines of a text with any system's line endings. */
export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

export function oneLine(text: string): string {
  // Most texts have only single spaces, and replacing each with itself is most of the time that a search takes.
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** At most `limit` UTF-16 units, ending in an ellipsis if anything was cut. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  if (limit < 1) return "";
  let end = Math.floor(limit) - 1;
  // Step back out of a surrogate pair, an accent, a skin tone or a joined emoji.
  const inside = /^(?:[\udc00-\udfff\u0300-\u036f\u200d\ufe0f]|\ud83c[\udffb-\udfff])/;
  while (end > 0 && (inside.test(text.slice(end, end + 2)) || text[end - 1] === "\u200d")) end--;
  return `${text.slice(0, end)}…`;
}

/** One short line of a text, for a message. */
export function excerpt(text: string, limit = 80): string {
  return clip(oneLine(text), limit);
}

/** Lower case without accents, for comparing what people type. */
export function loose(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/** A short name for a text: two 32-bit multiplicative hashes. It is stored in files, so it must never change. */
export function digest(text: string): string {
  let a = 0x811c9dc5;
  let b = text.length;
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul(b ^ a ^ (b >>> 15), 0x5bd1e995);
  }
  return (a >>> 0).toString(36).padStart(7, "0") + (b >>> 8).toString(36).padStart(5, "0");
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** As many entries as fit in about `limit` units, then how many more there are. */
export function listWithin(entries: readonly string[], limit: number, separator = ", "): string {
  const shown: string[] = [];
  let used = 0;
  for (const entry of entries) {
    used += entry.length + separator.length;
    if (used > limit) break;
    shown.push(entry);
  }
  const rest = entries.length - shown.length;
  return [...shown, ...rest ? [shown.length ? `and ${rest} more` : `${rest} too long to show`] : []].join(separator);
}

/** The parts that are there, one to a line. */
export function joinLines(...parts: (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Orders by code unit, which unlike `localeCompare` is the same on every machine. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The parts that are there, with a blank line between them. */
export function joinParagraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A text as one word of a POSIX shell's command. */
export function shellWord(text: string): string {
  return /^[\w/:.+@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
