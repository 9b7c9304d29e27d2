import type { PageItem } from "../data.ts";
import { element, withAttributes } from "./dom.ts";
import { type Filter, foldersOf, wordsIn } from "./filter.ts";
import { KIND_NAMES, STATE_NAMES } from "./words.ts";

type Change = (change: Partial<Filter>) => void;
type Choice = [value: string, name: string];

export function searchBox(onChange: Change): HTMLInputElement {
  const input = withAttributes(document.createElement("input"), {
    "type": "search",
    "placeholder": "Search words, paths or an id",
    "aria-label": "Search",
    "aria-keyshortcuts": "/",
    "autocomplete": "off",
    // A spelling checker may send what is typed to a server.
    "spellcheck": "false",
  });
  input.addEventListener("input", () => onChange({ words: wordsIn(input.value) }));
  return input;
}

/** Each offers only what some item has. */
export function filterMenus(items: readonly PageItem[], onChange: Change): HTMLElement[] {
  const named = (names: Record<string, string>, field: "kind" | "state"): Choice[] =>
    Object.entries(names).filter(([value]) => items.some((item) => item[field] === value));
  const sorted = (values: string[]): Choice[] => [...new Set(values)].sort().map((value) => [value, value]);
  return [
    menu("kind", named(KIND_NAMES, "kind"), onChange),
    menu("folder", sorted(items.flatMap(foldersOf)), onChange),
    menu("author", sorted(items.flatMap(({ author }) => author || [])), onChange),
    menu("state", named(STATE_NAMES, "state"), onChange),
  ];
}

function menu(field: keyof Filter, choices: Choice[], onChange: Change): HTMLElement {
  const select = withAttributes(document.createElement("select"), { "aria-label": field });
  select.append(new Option(`Any ${field}`, ""), ...choices.map(([value, name]) => new Option(name, value)));
  select.disabled = !choices.length;
  select.addEventListener("change", () => onChange({ [field]: select.value }));
  return element("span.menu", select);
}
