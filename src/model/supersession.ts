import type { Details } from "../markdown/details.ts";
import { compare } from "../util/text.ts";
import { dayOf, isoTime } from "../util/time.ts";
import type { ThreadFacts } from "./thread.ts";
import { isLive, mayReplace, type ViewItem } from "./view.ts";

/**
 * Marks the items that others have replaced. One that holds replaces its targets wherever they are; one that holds
 * elsewhere, only those in its own thread and below. `isAtOrAbove` compares two threads.
 */
export function applySupersessions(
  all: readonly ViewItem[],
  isAtOrAbove: (upper: ThreadFacts, lower: ThreadFacts) => boolean,
): void {
  const replacers = all.filter(({ document }) => document.details.supersedes?.length);
  if (!replacers.length) return;
  const targetsOf = targetFinder(all);
  const effects: [older: ViewItem, newer: ViewItem][] = [];

  for (const newer of replacers) {
    const { key, details: { supersedes = [], aliases } } = newer.document;
    const isInReach = (older: ViewItem): boolean =>
      older.source === newer.source || mayReplace(newer.source.kind, older);
    const found = supersedes.map((name) => targetsOf([name, aliases?.[name] ?? name], isInReach));
    newer.missingTargets = found.filter(({ length }) => !length).length;
    newer.replaces = found.flat().filter(({ document }) => document.key !== key);
    if (!isLive(newer)) continue;
    for (const older of newer.replaces.filter(isLive)) {
      const reaches = newer.state === "holds" || (older.state === "elsewhere" && isAtOrAbove(newer.home, older.home));
      // An item that has been said again since it was replaced holds again.
      if (reaches && !isLater(older, newer)) effects.push([older, newer]);
    }
  }

  // The latest first, so that of two items which name each other, one is left.
  for (const [older, newer] of effects.reverse().sort(([, a], [, b]) => compare(timeOf(b), timeOf(a)))) {
    if (older.replacedBy || newer.replacedBy === older) continue;
    older.state = "superseded";
    older.replacedBy = newer;
  }
}

/** The details by which a new item names some of all the items as superseded, on top of what it names already. */
export function supersedingDetails(
  all: readonly ViewItem[],
  targets: readonly ViewItem[],
  { supersedes = [], aliases }: Details,
): Details {
  const names = targets.map(({ document: { key, releasedKey = key, identity } }) => {
    // An identity would name the same words under another sub-heading too.
    const hasTwin = all.some(({ document }) => document.identity === identity && document.key !== key);
    return [releasedKey, hasTwin ? key : identity] as const;
  });
  return {
    supersedes: [...new Set([...supersedes, ...names.map(([released]) => released)])],
    aliases: { ...aliases, ...Object.fromEntries(names.filter(([released, lasting]) => released !== lasting)) },
  };
}

/** When it was saved, as a day or an ISO time in UTC; "" if that isn't known. */
export function timeOf({ document }: ViewItem): string {
  const { at = "" } = document.details;
  // Written by hand, it may be in any zone or none, and to any precision.
  return !at.includes("T") || /\.\d{3}Z$/.test(at) ? at : isoTime(Date.parse(/T[\d:.]+$/.test(at) ? `${at}Z` : at));
}

/** A day stands for its start. A save writes a time only where the day wouldn't put it after these others. */
export function timeAfter(others: readonly ViewItem[], now: number, { isStrictly = false } = {}): string {
  const latest = others.map(timeOf).sort().at(-1) ?? "";
  if (isStrictly ? dayOf(now) > latest : dayOf(now) >= latest) return dayOf(now);
  return isoTime(Math.max(now, Date.parse(latest) + 1));
}

function isLater(a: ViewItem, b: ViewItem): boolean {
  return timeOf(b) !== "" && timeOf(a) > timeOf(b);
}

/** Finds an item by its keys, and any copy of it that has since been put under another sub-heading. */
function targetFinder(
  all: readonly ViewItem[],
): (names: readonly string[], isInReach: (item: ViewItem) => boolean) => ViewItem[] {
  const wanted = new Map<string, ViewItem[]>();
  for (const { document: { details } } of all) {
    for (const name of details.supersedes ?? []) wanted.set(name, []).set(details.aliases?.[name] ?? name, []);
  }
  const keysOf = ({ document }: ViewItem): string[] => [document.key, ...document.formerKeys ?? []];
  for (const item of all) {
    for (const name of [item.document.identity, ...keysOf(item)]) wanted.get(name)?.push(item);
  }
  return (names, isInReach) => {
    const found = [...new Set(names.flatMap((name) => wanted.get(name)!))].filter(isInReach);
    const exact = found.filter((item) => keysOf(item).some((key) => names.includes(key)));
    const isMovedCopy = (item: ViewItem): boolean =>
      exact.every(({ thread }) => thread !== item.thread) &&
      (!exact.length || exact.some((each) => timeOf(each) === timeOf(item)));
    return found.filter((item) => exact.includes(item) || isMovedCopy(item));
  };
}
