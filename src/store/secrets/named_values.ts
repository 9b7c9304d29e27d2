import { looksSecret, type Setting } from "./looks_secret.ts";
import type { Span } from "./span.ts";

const PASSWORD = "pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)|(?<=db|ssh)pass";
const KEY =
  "(?:api|access|secret|private|account|signing|encryption|master|license|auth|app|client|subscription)[_ -]?key";
const NAME = String
  .raw`(?<password>${PASSWORD})|secret(?:_key_base)?|token|credentials?|${KEY}|(?<=_)(?:key|pat|auth)|(?<=[?&])(?:key|sig|(?:x-amz-)?signature)`;
const SUFFIX = String.raw`(?:[_-](?:prod(?:uction)?|staging|dev|live|test|old|new|value|\d))?`;
/** The marks that close a name: of a string, an index, code or emphasis. */
const CLOSE = String.raw`(?:\\?["'\x60]\]?|\*\*)?`;
const SIGN = String
  .raw`[ \t]{0,20}(?:: ?(?:str|string) =|:=|=>|=(?!=)|:(?!:)|：)(?:\*\*(?= ))?[ \t]{0,20}|>| (?:is|was|to):? | `;
const NAMED = new RegExp(`(?:${NAME})${SUFFIX}${CLOSE}(?<sign>${SIGN})`, "gi");

const QUOTED = /(\\?["'`])((?:(?!\1)[^\n]){1,8000})\1/y;
/** It ends before the next `name=` of a query or a connection string, a closing tag, or words in a script with no spaces. */
const BARE = /["'`]?((?:(?![&;,][\w.-]{1,40}=|[;,][\w.-]{1,40}:|<\/|\\["'])[^\s\0"'`\x1b\u3000-\uffff]){1,20000})/y;
/** A value that is passed over may end in a name of its own, as in `token=login(password="…")`. */
const LONGEST_NAME = 40;

/** Our own record of files' digests, by file names that may well end in `secret`. */
const FINGERPRINTS = /^fingerprints: \{.*/gm;

/** The values that look like secrets after names such as `password` and `api_key`. */
export function namedValues(original: string): Span[] {
  if (!/pass|pwd|secret|token|credential|key|_pat|_auth|sig/i.test(original)) return [];
  const text = original.replace(FINGERPRINTS, (line) => line.replace(/"[\da-f]{12}"/g, " ".repeat(14)));
  const spans: Span[] = [];
  NAMED.lastIndex = 0;
  for (let match = NAMED.exec(text); match; match = NAMED.exec(text)) {
    const setting = settingAt(text, match);
    if (!setting) continue;
    const end = setting.start + setting.value.length;
    if (looksSecret(setting)) spans.push({ start: setting.start, end });
    NAMED.lastIndex = Math.max(NAMED.lastIndex, setting.isQuoted ? 0 : end - LONGEST_NAME);
  }
  return spans;
}

function settingAt(text: string, match: RegExpExecArray): (Setting & { start: number }) | undefined {
  const sign = match.groups!.sign!;
  const at = match.index + match[0].length;
  const before = text.slice(Math.max(0, match.index - LONGEST_NAME), match.index).split(/[^\w?&-]/).at(-1);
  const name = before + match[0].slice(0, -sign.length);
  const found = valueAt(text, at);
  return found && { ...found, name, sign, isPassword: match.groups!.password !== undefined };
}

function valueAt(text: string, at: number): { value: string; start: number; isQuoted: boolean } | undefined {
  QUOTED.lastIndex = at;
  const quoted = QUOTED.exec(text);
  // Backticks mark code in Markdown, so what is in them may be a name.
  if (quoted) return { value: quoted[2]!, start: at + quoted[1]!.length, isQuoted: quoted[1] !== "`" };
  BARE.lastIndex = at;
  const bare = BARE.exec(text)?.[1];
  if (!bare) return undefined;
  const value = bare.replace(/[.,;:)\]}\\]{1,4}$/, (marks) => marks.includes("...") ? marks : "");
  return { value, start: BARE.lastIndex - bare.length, isQuoted: false };
}
