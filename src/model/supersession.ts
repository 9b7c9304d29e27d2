import type { Item } from "./item.ts";
import { itemsOf } from "./summary.ts";
import type { Thread } from "./thread.ts";

/** Finds the item that has replaced another, if any of these has. */
export type ReplacementOf = (item: Item) => Item | undefined;

/** An item that has been said again since it was replaced holds again. */
export function replacementsAmong(items: Iterable<Item>): ReplacementOf {
  const byTarget = new Map<string, Item>();
  for (const item of items) {
    for (const target of item.details?.supersedes ?? []) {
      const other = byTarget.get(target);
      if (!other || timeOf(other) <= timeOf(item)) byTarget.set(target, item);
    }
  }
  if (!byTarget.size) return () => undefined;
  return (item) => {
    const newer = byTarget.get(item.key);
    return newer && newer.key !== item.key && timeOf(newer) >= timeOf(item) ? newer : undefined;
  };
}

/** The replacements that hold in the last thread of a chain. */
export function replacementsIn(chain: readonly Thread[]): ReplacementOf {
  return replacementsAmong(chain.flatMap(({ summary }) => itemsOf(summary)));
}

/** When it was saved, as an ISO time; "" if that isn't known. */
export function timeOf({ details }: Item): string {
  return details?.at ?? "";
}
