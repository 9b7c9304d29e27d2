import type { PageData, PageItem } from "../data.ts";
import { type Filter, findingMatches } from "./filter.ts";
import { findingRow } from "./finding_row.ts";
import { itemRow } from "./item_row.ts";
import { boundedList } from "./list.ts";
import { successionRow, successionsIn } from "./replacements.ts";

export interface Tab {
  name: string;
  /** What it says above its rows, and where the memory has nothing for it. */
  lead?: string;
  whenEmpty: string;
  /** Its rows, given the items that pass the filter. */
  select(items: readonly PageItem[], filter: Filter): { count: number; draw(): HTMLElement };
}

export function tabsOf({ items: all, findings }: PageData): [Tab, ...Tab[]] {
  const successions = successionsIn(all);
  const rows = <T>(entries: readonly T[], rowOf: (entry: T) => HTMLElement): ReturnType<Tab["select"]> => ({
    count: entries.length,
    draw: () => boundedList(entries, rowOf),
  });
  return [{
    name: "Items",
    whenEmpty: "Nothing is saved yet. Your agent saves as you work, and `tm:remember` saves a rule at once.",
    select: (items, { words }) => rows(items, (item) => itemRow(item, words, all[item.replacedBy ?? -1])),
  }, {
    name: "Replaced",
    lead: "Each item is followed by those that it replaced. The latest changes come first.",
    whenEmpty: "No item has replaced another yet.",
    select(items, { words }) {
      const matching = new Set(items);
      const found = successions.filter((succession) => succession.some((item) => matching.has(item)));
      return rows(found, (succession) => successionRow(succession, words));
    },
  }, {
    name: "Review",
    lead: "These are guesses from words and git, the worst first. Check each against the code.",
    whenEmpty: "Nothing needs a look.",
    select(items, filter) {
      const ids = new Set(items.map(({ id }) => id));
      const found = findings.filter((finding) => findingMatches(finding, filter, ids));
      return rows(found, (finding) => findingRow(finding, filter.words));
    },
  }];
}
