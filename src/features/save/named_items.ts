import { isInherited, type SectionKey } from "../../markdown/sections.ts";
import type { Item } from "../../model/item.ts";
import { itemsNamed } from "../../model/naming.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import type { View, ViewItem } from "../../model/view.ts";

/** What `remove` names. The thread's own items, and those that have landed in it, hide those that it inherits. */
export function removable(view: View, name: string, section: SectionKey | undefined): ViewItem[] {
  const reached = view.all.filter((item) =>
    view.chain.includes(item.home) && !isOnlyRecord(view, item) && (!section || item.document.section === section)
  );
  const own = reached.filter(({ home }) => home === view.thread);
  const inherited = reached.filter(({ home, document }) => home !== view.thread && isInherited(document.section));
  const found = itemsNamed(view, [own, inherited], name);
  // A merge's copy is the same item.
  const copies = found.filter(({ thread }) => thread.mergedInto).flatMap(({ document }) => view.withKey(document.key));
  return [...new Set([...found, ...copies.filter(({ thread }) => view.chain.includes(thread))])];
}

/** A merged thread keeps what it passed on, and an abandoned one its reason. Only an id reaches those from outside. */
function isOnlyRecord({ chain }: View, { thread, state, isCopy }: ViewItem): boolean {
  if (chain.includes(thread)) return false;
  return thread.status === "abandoned" || (thread.mergedInto !== undefined && (isCopy || state === "withdrawn"));
}

/** What `supersedes` names. It is never one of the save's own items. */
export function supersedable(view: View, name: string, written: Summary): ViewItem[] {
  const own = new Set(itemsOf(written).map(({ key }) => key));
  const all = view.items.filter(({ home, document: { key, section } }) =>
    view.chain.includes(home) && isInherited(section) && !own.has(key)
  );
  // The same save twice must find its item the second time too.
  const { current = [], past = [] } = Object.groupBy(all, ({ state }) => state === "holds" ? "current" : "past");
  return itemsNamed(view, [current, past], name).filter(({ document }) => !own.has(document.key));
}

/** Whether a stored item is one of those that were named in its thread. */
export function isNamed(item: Item, named: readonly ViewItem[]): boolean {
  return named.some(({ document: { key, text, standsFor } }) =>
    item.key === standsFor || (item.key === key && item.shown === text)
  );
}
