// Reads the arguments of `memory_save`, in whatever form a model may send them.
import { KINDS, SECTION_KEYS, type SectionKey, sectionNamed } from "../../markdown/sections.ts";
import { markerOf } from "../../markdown/wording.ts";
import { type Audience, AUDIENCES } from "../../model/audience.ts";
import { masked } from "../../store/secrets.ts";
import { isRecord, parseJson } from "../../util/json.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, linesOf } from "../../util/text.ts";
import { about, idIn, type SaveRequest } from "./request.ts";

const FIELDS = ["kind", "text", "findBy", "for", "paths", "supersedes", "until", "check"];
/** By a key's letters, its field. The last three are what `summary_update` calls them. */
const FIELD_NAMES: Record<string, string> = {
  ...Object.fromEntries(FIELDS.map((field) => [field.toLowerCase(), field])),
  path: "paths",
  type: "kind",
  section: "kind",
  content: "text",
  threadonly: "threadOnly",
};
const MAX_ITEMS = 500;

export function requestsFrom(input: unknown): SaveRequest[] {
  const { items, item, ...common } = isRecord(input) ? input : {};
  const given = listIn(items ?? item);
  if (given.some((each) => typeof each === "string" && /^\s*\[?\s*\{\s*"/.test(each))) {
    throw refusal("The items are not valid JSON", "Give a list of objects.");
  }
  // One item may be given with nothing around it. Otherwise, what stands beside the list is meant for all in it.
  const all = (given.length ? given : [{}]).map((each) => isRecord(each) ? each : { text: each });
  if (all.length > MAX_ITEMS) {
    throw new Problem(`There are over ${MAX_ITEMS} items, so nothing was saved.`, "Save fewer at once.");
  }
  const requests = all.flatMap((own, i) => {
    const text = own.text ?? own.content ?? common.text;
    const name = `Item ${i + 1}${typeof text === "string" && text.trim() ? ` ("${excerpt(masked(text), 40)}")` : ""}`;
    return about({ item: name }, () => requestFrom({ ...fieldsOf(common), ...fieldsOf(own) }, name)) ?? [];
  });
  if (!requests.length) throw new Problem("There is nothing to save.", "Give items, each with a kind and a text.");
  return requests;
}

/** Undefined for an empty form. */
function requestFrom(fields: Record<string, unknown>, item: string): SaveRequest | undefined {
  const text = textsIn(fields.text, "text").join("\n");
  const supersedes = textsIn(fields.supersedes, "supersedes");
  if (!text && !supersedes.length) return undefined;
  if (!text) throw refusal("It has no text", "Say what holds now. summary_update's remove takes an item out.");
  const findBy = textsIn(fields.findBy, "findBy").join("; ");
  const paths = textsIn(fields.paths, "paths");
  const checks = listIn(fields.check);
  const check = checks.length && checks.every(isRecord) ? Object.assign({}, ...checks) : checks[0];
  return {
    item,
    section: (findBy || check) && idIn(text) ? undefined : sectionOfKind(textsIn(fields.kind, "kind").join()),
    content: asMarkdown(text),
    for: audienceNamed(textsIn(fields.for, "for").join()) ??
      (String(fields.threadOnly) === "true" ? "task" : undefined),
    findBy,
    until: textsIn(fields.until, "until").join(),
    paths: paths.length ? paths : undefined,
    supersedes,
    check,
  };
}

/** Under their proper names, and without those that are empty. */
function fieldsOf(given: Record<string, unknown>): Record<string, unknown> {
  const filled = Object.entries(given).filter(([, value]) => listIn(value).length);
  return Object.fromEntries(filled.map(([key, value]) => {
    const letters = key.toLowerCase().replace(/[^a-z]/g, "");
    if (Object.hasOwn(FIELD_NAMES, letters)) return [FIELD_NAMES[letters], value];
    throw refusal(`There is no field "${excerpt(key, 40)}"`, `An item has ${FIELDS.join(", ")}.`);
  }));
}

/** A list may come as its one element, or as JSON in a string. */
function listIn(value: unknown): unknown[] {
  const parsed = typeof value === "string" && /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
  return [parsed ?? value].flat().filter((each) => each !== null && each !== undefined && String(each).trim() !== "");
}

function textsIn(value: unknown, field: string): string[] {
  const list = field === "text" && typeof value === "string" ? [value] : listIn(value);
  if (list.some((each) => typeof each === "object")) throw refusal(`Its ${field} is not text`, "Give it as a string.");
  return list.map((each) => String(each).trim());
}

function sectionOfKind(kind: string): SectionKey {
  const word = kind.toLowerCase().replace(/[^a-z]/g, "").replace(/^trap/, "deadend");
  const isNamed = (name: string): boolean => name.replace(/-|s$/g, "") === word.replace(/s$/, "");
  const section = SECTION_KEYS.find((key) => isNamed(KINDS[key]) || isNamed(key)) ?? sectionNamed(kind);
  if (section) return section;
  const kinds = SECTION_KEYS.map((key) => KINDS[key]).join(", ");
  throw refusal(kind ? `"${excerpt(kind, 40)}" is no kind` : "It has no kind", `Use one of ${kinds}.`);
}

function audienceNamed(name: string): Audience | undefined {
  const audience = AUDIENCES.find((each) => each.replace("-", "") === name.toLowerCase().replace(/[^a-z]/g, ""));
  if (audience || !name) return audience;
  throw refusal(`It can't be for "${excerpt(name, 40)}"`, `Use one of ${AUDIENCES.join(", ")}.`);
}

/** A list is several items. Any other text is one, however many paragraphs or headings it has. */
function asMarkdown(text: string): string {
  const [first = "", ...rest] = linesOf(text);
  if (markerOf(first) && rest.every((line) => markerOf(line) || /^\s|^$/.test(line))) return text;
  const lines = [first.slice(markerOf(first).length), ...rest.map((line) => line && `  ${line}`)];
  return `- ${lines.join("\n")}`;
}

function refusal(fault: string, cure: string): Problem {
  return new Problem(`${fault}, so nothing was saved.`, cure);
}
