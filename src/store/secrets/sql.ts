import { type Span, spansOf } from "./span.ts";
import { isPlaceholder } from "./values.ts";

/** Without this before them, the words of a clause may well be prose. */
const STATEMENT = String.raw`\b(?:(?:create|alter) (?:user|role|login)|grant|set password)\b[^;]{0,200}?`;
const CLAUSE = String.raw`(?:IDENTIFIED(?: WITH \w{1,40})? BY\s|PASSWORD(?: FOR \S{1,80} ?=| =|\(| ))\s{0,8}N?`;
const QUOTED = String.raw`\\?["']((?<=')(?:''|[^'\n]){1,200}?(?=\\?'(?!'))|(?<=")[^"\n]{1,200}?(?=\\?"))`;

const IN_CAPITALS = new RegExp(String.raw`(?<![\w"'\x60$-])${CLAUSE}${QUOTED}`, "g");
const IN_STATEMENT = new RegExp(`${STATEMENT}\\s${CLAUSE}${QUOTED}`, "gi");
/** Oracle needs no quotes. */
const BARE = /\bIDENTIFIED BY ((?=[^\s;]{0,60}\d)[A-Za-z][^\s;"'`]{2,60}[^\s;"'`.,)])/g;
/** A digit tells a password from a field's name. */
const WITH_DIGIT = /\bidentified by '((?=[^'\s]{0,60}\d)[^'\s]{8,200})(?=')/gi;

/** The passwords that SQL statements give to users. */
export function sqlPasswords(text: string): Span[] {
  if (!/identified|password/i.test(text)) return [];
  const isPassword = (value: string): boolean => value.length >= 4 && !isPlaceholder(value);
  return [IN_CAPITALS, IN_STATEMENT, BARE, WITH_DIGIT].flatMap((pattern) => spansOf(text, pattern, isPassword));
}
