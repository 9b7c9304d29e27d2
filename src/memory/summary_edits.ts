import { distinctBy } from "../util/lists.ts";
import type { Item } from "./item.ts";
import { SECTION_KEYS } from "./sections.ts";
import { itemsOf, type Section, type Summary } from "./summary.ts";

/** The items that pass, in the sections that still have any. */
export function selectItems(summary: Summary, test: (item: Item) => boolean): Summary {
  return summary.map((section) => ({ ...section, items: section.items.filter(test) }))
    .filter(({ items }) => items.length);
}

export function mapItems(summary: Summary, change: (item: Item) => Item): Summary {
  return summary.map((section) => ({ ...section, items: section.items.map(change) }));
}

/** The items of `summary` that `other` doesn't have in the same section. */
export function itemsNotIn(summary: Summary, other: Summary): Summary {
  const known = new Set(itemsOf(other).map(({ id }) => id));
  return selectItems(summary, ({ id }) => !known.has(id));
}

/** Takes items out. A heading goes with its last item, but one that never had any stays. */
export function removeItems(summary: Summary, removed: Summary): Summary {
  return summary.flatMap((section) => section.items.length ? itemsNotIn([section], removed) : [section]);
}

/** Appends to each section the items that it doesn't have yet. */
export function addItems(summary: Summary, added: Summary): Summary {
  return added.reduce((result, section) => {
    const present = itemsOf(result, section.name);
    const known = new Set(present.map(({ id }) => id));
    const fresh = distinctBy(section.items, ({ id }) => id).filter(({ id }) => !known.has(id));
    return fresh.length ? setSection(result, { ...section, items: [...present, ...fresh] }) : result;
  }, summary);
}

/** Replaces a section's items, under the heading that it has; a new section goes in its usual place. */
export function setSection(summary: Summary, section: Section): Summary {
  if (!section.items.length) return summary.filter(({ name }) => name !== section.name);
  if (summary.some(({ name }) => name === section.name)) {
    return summary.map((old) => old.name === section.name ? { ...old, items: section.items } : old);
  }
  const order: readonly string[] = ["", ...SECTION_KEYS];
  const rank = order.indexOf(section.name);
  const next = rank === 0 ? 0 : rank < 0 ? -1 : summary.findIndex(({ name }) => order.indexOf(name) > rank);
  return summary.toSpliced(next < 0 ? summary.length : next, 0, section);
}

export function countItems(summary: Summary): number {
  return summary.reduce((count, { items }) => count + items.length, 0);
}
