import { type Span, spansOf } from "./span.ts";
import { isPlaceholder, isRandom } from "./values.ts";

const HEADER =
  /(?:\bcookie\\?["'`]?\]?(?:\*\*)?[ \t]{0,8}[:=](?:\*\*)?|--cookie[ =]| -b )[ \t]{0,8}\\?["'`]?((?:="[^\s"]{1,4000}"|[^\n\0"'`]){1,8000})/gi;
/** Only the pairs that follow each other from the start, since prose may come after them. */
const PAIR = /(?:^|; ?)(?:[\w.$-]{1,100}=(?:(?<=expires=)[^;]{1,40}|[^\s;]*)|secure|httponly)/giy;
const SETTING = /^(?:domain|path|expires|max-age|samesite)$/i;
const OF_A_LOGIN = /sess|sid$|auth|token|jwt|login|remember|[cx]srf/i;

/** The values in a `Cookie:` or `Set-Cookie:` header that could let someone in. `theme=dark` stays. */
export function cookieValues(text: string): Span[] {
  if (!/cookie|curl/i.test(text)) return [];
  return spansOf(text, HEADER, () => true).flatMap((header) =>
    [...text.slice(header.start, header.end).matchAll(PAIR)].flatMap(({ 0: pair, index }) => {
      const [lead = "", name = ""] = /^(?:; ?)?([^=]*)="?/.exec(pair) ?? [];
      const value = pair.slice(lead.length).replace(/[,)"\\]$|(?<!\.)\.$/, "");
      const start = header.start + index + lead.length;
      return name && isSecret(name, value) ? [{ start, end: start + value.length }] : [];
    })
  );
}

function isSecret(name: string, value: string): boolean {
  if (SETTING.test(name) || value.length < 8 || isPlaceholder(value)) return false;
  return OF_A_LOGIN.test(name) ? /\d/.test(value) || isRandom(value) : value.length >= 16 && isRandom(value);
}
