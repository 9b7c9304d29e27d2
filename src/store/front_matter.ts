import { isRecord, parseJson } from "../util/json.ts";
import { Damage } from "../util/problem.ts";
import { linesOf, unicodeEscape } from "../util/text.ts";

/** Read by line, because version 0.4 quoted nothing and its headers are often not YAML. We write valid YAML. */
export interface FrontMatter {
  /** The known keys that are present. */
  fields: Map<string, Field>;
  /** Every other line. */
  foreign: string[];
  body: string;
}

export interface Field {
  line: number;
  /** What follows the colon, and any lines that continue it. */
  raw: string;
}

const KEY = /^([A-Za-z_][\w.-]*)[ \t]*:(?:[ \t]+(.*))?$/s;
const TIGHT_KEY = /^(\w+):(.*)$/s;
const YAML_WORDS = /^(?:null|true|false|yes|no|on|off|y|n|e[-+]?\d+)$/i;

export function parseFrontMatter(text: string, file: string, keys: readonly string[]): FrontMatter {
  // Only the head is split: the body may be megabytes.
  const closing = /[\r\n]---[^\S\r\n]*(?:\r\n?|\n|$)/g;
  closing.lastIndex = text.indexOf("---") + 3;
  const bodyStart = closing.test(text) ? closing.lastIndex : text.length;
  const lines = linesOf(text.slice(0, bodyStart));
  const start = lines.findIndex((line) => line.trim());
  if (lines[start]?.trim() !== "---") throw new Damage(file, 1, "has no front matter (a first line of ---)");
  const end = lines.findIndex((line, i) => i > start && line.trimEnd() === "---");
  if (end < 0) throw new Damage(file, start + 1, "has front matter with no closing ---");

  const known = (name?: string): string | undefined =>
    name && keys.includes(name) ? name : keys.find((key) => key.toLowerCase() === name?.toLowerCase());
  const fields = new Map<string, Field>();
  const foreign: string[] = [];
  let last: string | undefined;
  for (let i = start + 1; i < end; i++) {
    const line = lines[i]!.trimEnd();
    const isInForeign = last !== undefined && !fields.has(last);
    const bare = isInForeign ? line : line.trimStart();
    const [, name, value = ""] = KEY.exec(line) ?? [];
    const [, looseName, looseValue] = name ? [] : KEY.exec(bare) ?? TIGHT_KEY.exec(bare) ?? [];
    const key = known(name ?? looseName);
    if (key) {
      if (fields.has(key)) throw new Damage(file, i + 1, `has ${key} twice in its front matter`);
      last = key;
      fields.set(key, { line: i + 1, raw: name ? value : looseValue?.trim() ?? "" });
    } else if (name || line.startsWith("#") || (isInForeign && /^(?:[\s-]|$)/.test(line))) {
      foreign.push(line);
      last = name ?? last;
    } else if (last && !isInForeign && (last === "title" || /^[\s-]/.test(line))) {
      fields.get(last)!.raw += `\n${line}`;
    } else if (line) {
      throw new Damage(file, i + 1, "has a front matter line that is not `key: value`");
    }
  }
  while (foreign.at(-1) === "") foreign.pop();
  return { fields, foreign, body: text.slice(bodyStart) };
}

/** A field as text, without the quotes of a value that is quoted from end to end. */
export function scalar(field: Field | undefined): string {
  const raw = field?.raw.trim() ?? "";
  if (/^[|>][-+]?\n/.test(raw)) return linesOf(raw).slice(1).map((line) => line.trim()).join(" ");
  if (/^'(?:[^']|'')*'$/.test(raw)) return raw.slice(1, -1).replaceAll("''", "'");
  const quoted = raw.startsWith('"') ? parseJson(raw) : undefined;
  return typeof quoted === "string" ? quoted : raw;
}

/** A field that holds one word, where a comment or an empty value of YAML's is no part of it. */
export function word(field: Field | undefined): string | undefined {
  const raw = field?.raw.trim().replace(/^([^\s"']\S*)\s+#.*$/, "$1");
  return raw === undefined || /^(?:null|~)$/i.test(raw) ? undefined : scalar({ line: 0, raw });
}

/** A field as a list: JSON as we write it, or either of YAML's forms as people type it. */
export function list(field: Field | undefined): string[] {
  const raw = field?.raw.trim() ?? "";
  if (!raw || raw === "null") return [];
  const json = parseJson(asJson(raw));
  if (Array.isArray(json)) return json.map(String);
  const parts = raw.startsWith("- ") ? raw.split(/^\s*- /m) : raw.replace(/^\[|\]$/g, "").split(",");
  return parts.map((part) => scalar({ line: 0, raw: part })).filter(Boolean);
}

/** A list of which being empty differs from being absent. */
export function listOrNone(field: Field | undefined): string[] | undefined {
  return field && (word(field) === "none" ? [] : list(field));
}

export function noneOrList(values: readonly string[] | undefined): Value {
  return values?.length === 0 ? "none" : values;
}

/** A field that only we write: a JSON object of strings, which a formatter may have laid out as YAML. */
export function map(field: Field | undefined): Record<string, string> {
  const json = field && parseJson(asJson(field.raw));
  return isRecord(json) ? Object.fromEntries(Object.entries(json).map(([key, value]) => [key, String(value)])) : {};
}

/** YAML's own ways to write the same list or map: single quotes, and a comma after the last element. */
function asJson(flow: string): string {
  return flow.replace(/"(?:[^"\\]|\\.)*"|'((?:[^']|'')*)'|,(?=\s*[\]}])/g, (found, single?: string) => {
    if (single !== undefined) return JSON.stringify(single.replaceAll("''", "'"));
    return found === "," ? "" : found;
  });
}

export type Value = string | null | boolean | undefined | readonly string[] | Readonly<Record<string, string>>;

/** Leaves out values that are undefined, and lists and maps that are empty. */
export function renderFrontMatter(values: Record<string, Value>, foreign: readonly string[], body: string): string {
  const lines = Object.entries(values)
    .filter(([, value]) => value !== undefined && !(value && typeof value === "object" && !Object.keys(value).length))
    .map(([key, value]) => `${key}: ${typeof value === "string" && isPlain(value) ? value : quote(value)}`);
  return ["---", ...lines, ...foreign, "---", ...body ? ["", body] : [], ""].join("\n");
}

/** Whether every YAML parser reads this, unquoted, as the same text. Our timestamps are plain by convention. */
export function isPlain(text: string): boolean {
  if (/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(text)) return true;
  return /^[A-Za-z\u00c0-\u1fff][\w\u00c0-\u1fff ./()-]*$/.test(text) && !/\s$/.test(text) && !YAML_WORDS.test(text);
}

/** JSON is YAML, once the characters that YAML forbids or takes for line breaks are escaped too. */
function quote(value: Value): string {
  return JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g,
    unicodeEscape,
  );
}
