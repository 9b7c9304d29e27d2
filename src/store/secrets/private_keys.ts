import { type Span, spansOf } from "./span.ts";

/** Between a key's lines: their ends, and the marks of a diff, a quotation or a comment. */
const GAP = String.raw`[\s\0>#*"',+/-]{1,20}`;
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\0]{1,80}`;
const BEGIN = "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
const END = "-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
const FIRST_LINE = String.raw`(?:${GAP})?[\w+/]{40}`;
const WHOLE = String.raw`(?:(?!-----BEGIN)[\s\0\w+/=>#*"',-]){0,12000}?${END}`;
/** A key that was cut short has no last line, and ends where its long lines do. */
const CUT_SHORT = String.raw`[\w+/=]*(?:[\s\0>#-]{1,20}[\w+/=]{40,}){0,200}`;
const PRIVATE_KEY = new RegExp(`${BEGIN}(?:${GAP}${HEADER}){0,3}${FIRST_LINE}(?:${WHOLE}|${CUT_SHORT})`, "g");

export function privateKeys(text: string): Span[] {
  return text.includes("PRIVATE KEY") ? spansOf(text, PRIVATE_KEY, () => true) : [];
}
