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

/** As in "the password for staging is" and "API key (production):", or with a dash or an arrow for a sign. */
const PURPOSE = String.raw`(?: (?:for|of|on|to|in|at)(?: [\w.@/'\x60-]{1,40}){1,5}?| \([^()\n]{1,40}\))`;
const NAMED_WITH_PURPOSE = new RegExp(
  String
    .raw`(?:${NAME})${CLOSE}(?:${PURPOSE}${CLOSE}(?: ?[:=](?:\*\*)? {0,8}| (?:is|was):? )|${PURPOSE}? (?:->?|[–—→]) )`,
  "gi",
);
/** A name and its value as two fields, as Kubernetes, CloudFormation and XML settings have them. */
const FIELD = String.raw`\\?["']?[ \t]{0,8}[:=][ \t]{0,8}`;
const NAME_THEN_VALUE = new RegExp(
  String.raw`(?:name|key)${FIELD}\\?["']?([\w.:-]{1,80})\\?["']?,?[\s\0>+]{0,60}\\?["']?(?:parameter)?value${FIELD}`,
  "gi",
);
/** Only from an entry's start, since the value before a name is otherwise the entry's above. */
const VALUE_THEN_NAME = new RegExp(
  String.raw`([-{]\s{0,20}["']?value${FIELD})\S{1,2000}\s{1,60}["']?name${FIELD}["']?([\w.:-]{1,80})`,
  "g",
);
const ENDS_IN_NAME = new RegExp(`(?:${NAME})${SUFFIX}${PURPOSE}?:?$`, "i");
/** A sign that leaves open whether what follows is a value or a remark. */
const AS_IN_PROSE = " is ";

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
  return [...afterNames(text), ...afterPurposes(text), ...inValueFields(text)];
}

/** Whether a value that stands apart from this name, as in a table, looks like a secret. */
export function isSecretCalled(name: string, value: string, sign = AS_IN_PROSE, isQuoted = false): boolean {
  const match = name.length <= 2 * LONGEST_NAME ? ENDS_IN_NAME.exec(name) : null;
  return match !== null &&
    looksSecret({ name, sign, value, isQuoted, isPassword: match.groups!.password !== undefined });
}

function afterPurposes(text: string): Span[] {
  return [...text.matchAll(NAMED_WITH_PURPOSE)].flatMap(({ 0: name, index, groups }) => {
    const found = valueAt(text, index + name.length);
    const sign = found?.isQuoted ? ":" : AS_IN_PROSE;
    const isPassword = groups!.password !== undefined;
    // With a purpose, "pass" is a verb.
    return found && !/^pass /i.test(name) && looksSecret({ ...found, name, sign, isPassword }) ? [spanOf(found)] : [];
  });
}

function inValueFields(text: string): Span[] {
  const fields = [
    ...[...text.matchAll(NAME_THEN_VALUE)].map(({ 0: lead, 1: name, index }) => ({ name, at: index + lead.length })),
    ...[...text.matchAll(VALUE_THEN_NAME)].map(({ 1: lead, 2: name, index }) => ({ name, at: index + lead!.length })),
  ];
  return fields.flatMap(({ name, at }) => {
    const found = valueAt(text, at);
    return found && isSecretCalled(name!, found.value, "=", found.isQuoted) ? [spanOf(found)] : [];
  });
}

function spanOf({ start, value }: { start: number; value: string }): Span {
  return { start, end: start + value.length };
}

function afterNames(text: string): Span[] {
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
