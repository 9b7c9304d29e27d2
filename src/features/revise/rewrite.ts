import { type Item, placedAt, withDetails } from "../../model/item.ts";
import { isLasting, type SectionKey } from "../../markdown/sections.ts";
import { itemsOf, type Part, type Summary } from "../../model/summary.ts";
import { addItems, emptySection, mapItems, withoutBareHeadings } from "../../model/summary_edits.ts";

/** What stops a rewrite from dropping an item. */
export interface Guard {
  wasDelivered(item: Item): boolean;
  /** Leaving out more lasting items than this is taken for a mistake. */
  mostDropped: number;
}

export interface Rewritten {
  summary: Summary;
  /** What was left out, and kept all the same. */
  kept: Item[];
  /** Whether that was because too many were. */
  isTooMany: boolean;
}

/** Replaces a whole summary. */
export function rewriteSummary(before: Summary, written: Summary, guard: Guard): Rewritten {
  const sections = new Set(written.map(({ section }) => section));
  const mayGo = (item: Item): boolean =>
    guard.wasDelivered(item) && (!isLasting(item.section) || sections.has(item.section));
  return sparing(before, written, mayGo, guard);
}

/** Replaces one section. Whatever `written` has for others is added to those. */
export function rewriteSection(before: Summary, section: SectionKey, written: Summary, guard: Guard): Rewritten {
  const filled = addItems(emptySection(before, section), written);
  const mayGo = (item: Item): boolean => !isLasting(section) || guard.wasDelivered(item);
  const result = sparing(before, filled, mayGo, guard);
  return { ...result, summary: withoutBareHeadings(result.summary, (part) => part.section === section) };
}

function sparing(before: Summary, written: Summary, mayGo: (item: Item) => boolean, guard: Guard): Rewritten {
  const earlier = itemsOf(before);
  const byKey = Map.groupBy(earlier, ({ key }) => key);
  const writtenKeys = new Set(itemsOf(written).map(({ key }) => key));
  const unclaimed = Map.groupBy(earlier.filter(({ key }) => !writtenKeys.has(key)), ({ identity }) => identity);
  const moved = new Set<Item>();
  // What is written again keeps its details, even under another sub-heading.
  const continued = mapItems(written, (item) => {
    const old = byKey.has(item.key) ? byKey.get(item.key)!.shift() : unclaimed.get(item.identity)?.shift();
    if (!old) return item;
    moved.add(old);
    if (old.source === item.source) return { ...item, addedBy: old.addedBy };
    // The words that it replaces stay too.
    if (!item.details && item.text === old.text && old.details?.supersedes?.length) {
      return { ...item, source: old.source, details: old.details, addedBy: old.addedBy };
    }
    const details = item.details ?? old.details;
    return { ...details ? withDetails(item, details) : item, addedBy: old.addedBy };
  });

  const leftOut = earlier.filter((item) => !writtenKeys.has(item.key) && !moved.has(item));
  const isTooMany = leftOut.filter((item) => isLasting(item.section) && mayGo(item)).length > guard.mostDropped;
  const kept = leftOut.filter((item) => !mayGo(item) || (isTooMany && isLasting(item.section)));
  return { summary: withKept(continued, before, new Set(kept)), kept, isTooMany };
}

/** Puts kept items back among their old neighbours: an undated item's age is its place. */
function withKept(written: Summary, before: Summary, kept: ReadonlySet<Item>): Summary {
  const parts = [...written];
  const homeless: Part[] = [];
  for (const part of before.filter(({ items }) => items.some((item) => kept.has(item)))) {
    const at = parts.findIndex(({ path }) => path === part.path);
    if (at < 0) homeless.push({ ...part, items: part.items.filter((item) => kept.has(item)) });
    else parts[at] = { ...parts[at]!, items: interleaved(parts[at]!, part.items, kept) };
  }
  return addItems(parts, homeless);
}

function interleaved(part: Part, old: readonly Item[], kept: ReadonlySet<Item>): Item[] {
  const places = new Map(part.items.map(({ identity }, i) => [identity, i]));
  const oldIdentities = new Set(old.map(({ identity }) => identity));
  const ahead: Item[][] = [[], ...part.items.map(() => [])];
  let cursor = 0;
  for (const item of old) {
    const next = part.items[cursor];
    if (kept.has(item)) ahead[cursor]!.push({ ...placedAt(item, part), position: undefined });
    else if (places.has(item.identity)) cursor = places.get(item.identity)! + 1;
    else if (next && !oldIdentities.has(next.identity)) cursor++;
  }
  return ahead.flatMap((items, i) => [...items, ...part.items.slice(i, i + 1)]);
}
