import type { PageItem } from "../data.ts";
import { element } from "./dom.ts";
import { itemRow } from "./item_row.ts";

/** An item that nothing has replaced, and then all that led to it, the latest first. */
export type Succession = [latest: PageItem, ...earlier: PageItem[]];

/** The most recently changed first. */
export function successionsIn(items: readonly PageItem[]): Succession[] {
  const predecessors = new Map<PageItem, PageItem[]>();
  for (const item of items) {
    const newer = items[item.replacedBy ?? -1];
    if (newer) predecessors.set(newer, [...predecessors.get(newer) ?? [], item]);
  }
  const latest = [...predecessors.keys()].filter(({ replacedBy }) => replacedBy === undefined);
  return latest.sort(newestFirst).map((item) => {
    const succession: Succession = [item];
    // The loop goes on to what it adds.
    for (const each of succession) succession.push(...predecessors.get(each)?.sort(newestFirst) ?? []);
    return succession;
  });
}

export function successionRow(succession: Succession, words: readonly string[]): HTMLElement {
  return element("section.succession", ...succession.map((item) => itemRow(item, words)));
}

function newestFirst({ at: a = "" }: PageItem, { at: b = "" }: PageItem): number {
  return Number(b > a) - Number(b < a);
}
