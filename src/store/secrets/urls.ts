import { type Span, spansOf } from "./span.ts";
import { isKey, isPlaceholder } from "./values.ts";

/** A user's name, and what follows its colon as far as the next URL. */
const USER = /:\/\/(?!git@)[^\s:/?#"'<>[\]`]{0,100}:((?:(?!:\/\/)[^\s\0"`]){1,2000})/g;
const TOKEN_AS_USER = /:\/\/([A-Za-z\d]{32,200})(?=(?::|:x-oauth-basic)?@)/g;
const PORT = /^(?:\d{1,5}|port|PORT|\$\w+|\$?\{\w+\}|<\w+>)(?:[/?#,;)\]|']|$)/;
/** Certainly a host, so that an `@` further on is in the path. */
const HOST = /^(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+|localhost)(?:[/?,;)']|$)/;

/** The passwords in URLs of any scheme. People paste them unescaped, so one may hold `/` or `@`. */
export function urlPasswords(text: string): Span[] {
  if (!text.includes("://") || !text.includes("@")) return [];
  const spans = spansOf(text, TOKEN_AS_USER, isKey);
  for (const { start, end } of spansOf(text, USER, (rest) => !PORT.test(rest))) {
    const password = passwordStarting(text.slice(start, end));
    if (password && !isPlaceholder(password)) spans.push({ start, end: start + password.length });
  }
  return spans;
}

function passwordStarting(rest: string): string {
  let password = "";
  for (let at = rest.indexOf("@"); at >= 0; at = rest.indexOf("@", at + 1)) {
    const after = rest.slice(at + 1, at + 256);
    const isImageDigest = /^sha\d+:/.test(after);
    const isInPathOrQuery = password !== "" && /\/$|[?&]\w+=/.test(rest.slice(Math.max(0, at - 64), at));
    if (isImageDigest || isInPathOrQuery) break;
    password = rest.slice(0, at);
    if (HOST.test(after)) break;
  }
  return password;
}
