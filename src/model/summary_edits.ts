import { sumOf } from "../util/lists.ts";
import { type Block, boldWords } from "../markdown/blocks.ts";
import { type Heading, newHeading } from "../markdown/heading.ts";
import { type Item, placedAt, withDetails } from "./item.ts";
import { isSectionKey, SECTION_KEYS, SECTION_TITLES, sectionNamed } from "../markdown/sections.ts";
import { blocksIn, itemsOf, type Part, pathOf, type Summary, summaryOf, trailIn } from "./summary.ts";

/** The items that pass, in the parts that still have any. This is a selection, to be added somewhere, not rendered. */
export function selectItems(summary: Summary, test: (item: Item, part: Part) => boolean): Summary {
  return summary.map((part) => ({ ...part, items: part.items.filter((item) => test(item, part)) }))
    .filter(({ items }) => items.length);
}

export function mapItems(summary: Summary, change: (item: Item, part: Part) => Item): Summary {
  return summary.map((part) => ({ ...part, items: part.items.map((item) => change(item, part)) }));
}

/** The items of `summary` that `other` doesn't have under the same headings. */
export function itemsNotIn(summary: Summary, other: Summary): Summary {
  const known = new Set(itemsOf(other).map(({ key }) => key));
  return selectItems(summary, ({ key }) => !known.has(key));
}

/** Takes items out. A section's heading goes with the last thing under it, and any other heading stays. */
export function removeItems(summary: Summary, isRemoved: (item: Item, part: Part) => boolean): Summary {
  const rest = summary.map((part) => ({ ...part, items: part.items.filter((item) => !isRemoved(item, part)) }));
  const hadItems = new Set<Part>(rest.filter((_, i) => summary[i]!.items.length));
  return withoutBareHeadings(rest, (part) => hadItems.has(part) && isSectionOrTop(part));
}

/** Takes out a section's items and sub-headings. Its own heading stays, to keep its place. */
export function emptySection(summary: Summary, section: string): Summary {
  return summary.flatMap((part, i) => {
    if (part.section !== section) return [part];
    const isNeeded = isSectionOrTop(part) ||
      summary.slice(i, endOfPart(summary, i)).some((under) => under.section !== section);
    return isNeeded ? [{ ...part, items: [] }] : [];
  });
}

export function withoutBareHeadings(summary: Summary, isWanted: (part: Part) => boolean): Summary {
  const parts = [...summary];
  for (let i = parts.length - 1; i >= 0; i--) if (isWanted(parts[i]!) && isBare(parts, i)) parts.splice(i, 1);
  return parts;
}

/**
 * Appends items under their own headings, making those that are missing. One that is there already is skipped, as many
 * times as it is there.
 */
export function addItems(summary: Summary, added: Summary, canHaveTitle = true): Summary {
  let parts = [...summary];
  const earlier = new Map<string, number>();
  for (const part of pooled(added)) {
    const trail = trailBelowTitle(parts, part);
    const path = pathOf(trail);
    const nth = earlier.get(path) ?? 0;
    earlier.set(path, nth + 1);
    if (placesAt(parts, path).length <= nth) parts = withHeadings(parts, trail, canHaveTitle);
    const places = placesAt(parts, path);
    // Where a text repeats a heading, as in "Pros" and "Cons" for each option, each is a place of its own.
    const isRepeated = nth > 0 ||
      added.some((other) => other !== part && other.path === part.path && !isSectionOrTop(other));
    const own = isRepeated ? places.slice(nth, nth + 1) : places;
    appendTo(parts, own.length ? own : [nearestTo(parts, trail)], part.items);
  }
  return parts;
}

export function countItems(summary: Summary): number {
  return sumOf(summary, ({ items }) => items.length);
}

/** The index after the last part that is under this one. */
function endOfPart(parts: Summary, index: number): number {
  const depth = parts[index]!.headings.length;
  let end = index + 1;
  while (depth && end < parts.length && parts[end]!.headings.length > depth) end++;
  return end;
}

function isBare(parts: Summary, index: number): boolean {
  const next = parts[index + 1]?.headings.at(-1);
  // Without this heading, a top one after it would be taken for the title, and a bold line might change its level.
  const previous = parts[index - 1]?.headings.at(-1);
  const isNeeded = next && parts[index]!.headings.length &&
    (boldWords(next.source)
      ? previous && !(previous.opens && previous.level === next.level)
      : !previous && next.level === 1 && !next.opens);
  return !parts[index]!.items.length && endOfPart(parts, index) === index + 1 && !isNeeded;
}

function isSectionOrTop({ headings }: Part): boolean {
  return !headings.length || headings.at(-1)!.opens !== undefined;
}

/** A section's heading that comes twice is one place. */
function pooled(added: Summary): Summary {
  if (added.length === 1) return added;
  const groups = Map.groupBy(added, (part) => isSectionOrTop(part) ? part.path : part);
  return [...groups.values()].map((group) => ({ ...group[0]!, items: itemsOf(group) }));
}

function placesAt(parts: Summary, path: string): number[] {
  return parts.flatMap((part, i) => part.path === path ? [i] : []);
}

/** A note may name the summary's title, which is no part of a path. */
function trailBelowTitle(parts: Summary, { headings }: Part): Heading[] {
  const trail = trailIn(headings);
  const isUnderTitle = trail.length > 1 &&
    parts.some(({ headings: [top] }) => top?.isTitle && top.name === trail[0]!.name);
  return isUnderTitle ? trail.slice(1) : trail;
}

/** The deepest part that there is of a trail. Markdown has only six levels, so the rest may not be possible. */
function nearestTo(parts: Summary, trail: readonly Heading[]): number {
  const places = trail.map((_, i) => placesAt(parts, pathOf(trail.slice(0, i + 1))).at(-1));
  return places.findLast((place) => place !== undefined) ?? parts.length - 1;
}

function appendTo(parts: Part[], places: readonly number[], items: readonly Item[]): void {
  const last = places.at(-1)!;
  const incoming = items.map((item) => ({ ...placedAt(item, parts[last]!), position: undefined }));
  const unmatched = Map.groupBy(incoming, ({ identity }) => identity);
  const matched = new Set<Item>();
  for (const place of places) {
    const present = parts[place]!.items.map((item) => {
      const twin = unmatched.get(item.identity)?.shift();
      if (!twin) return item;
      matched.add(twin);
      return withSupersessionsOf(item, twin);
    });
    parts[place] = { ...parts[place]!, items: present };
  }
  parts[last] = { ...parts[last]!, items: [...parts[last]!.items, ...incoming.filter((item) => !matched.has(item))] };
}

/** What a duplicate replaces must stay replaced, though the duplicate itself is skipped. */
function withSupersessionsOf(item: Item, { details }: Item): Item {
  const own = item.details?.supersedes ?? [];
  const others = details?.supersedes?.filter((key) => !own.includes(key)) ?? [];
  if (!others.length) return item;
  const at = [item.details?.at ?? "", details?.at ?? ""].sort().at(-1);
  const aliases = { ...details?.aliases, ...item.details?.aliases };
  return withDetails(item, { ...details, ...item.details, at, supersedes: [...own, ...others], aliases });
}

/** Makes the last heading of a trail, and whichever above it are missing. */
function withHeadings(summary: Summary, trail: readonly Heading[], canHaveTitle: boolean): Part[] {
  if (!trail.length) return [{ headings: [], section: "", path: "", items: [] }, ...summary];
  const heading = trail.at(-1)!;
  const above = trail.slice(0, -1);
  const isOrphan = above.length && !placesAt(summary, pathOf(above)).length;
  const parts = isOrphan ? withHeadings(summary, above, canHaveTitle) : summary;
  const title = parts.findIndex(({ headings }) => headings[0]?.isTitle);
  const parent = above.length ? nearestTo(parts, above) : title;

  const depth = parts[parent]?.headings.length ?? 0;
  const end = parent < 0 ? parts.length : endOfPart(parts, parent);
  const siblings = [...parts.keys()].filter((i) => i > parent && i < end && parts[i]!.headings.length === depth + 1);
  const own = (i: number | undefined): Heading | undefined => i === undefined ? undefined : parts[i]?.headings.at(-1);
  const rank = (each?: Heading): number => each?.opens ? SECTION_KEYS.indexOf(each.opens) : -1;
  const next = heading.opens && siblings.find((i) => rank(own(i)) > rank(heading));
  const at = next ?? end;
  const previous = siblings.findLast((i) => i < at);

  // Deeper than the heading before it, it would fall under that; higher than the one after, it would take that in.
  const isLikeSection = !heading.opens && sectionNamed(heading.title);
  const least = Math.max((own(parent)?.level ?? 0) + 1, own(next)?.level ?? 0, isLikeSection ? 3 : 0);
  const usual = heading.opens ? own(previous)?.level ?? 2 : 2;
  const level = Math.min(Math.max(least, Math.min(usual, own(previous)?.level ?? 6)), 6);
  const words = isSectionKey(heading.name) && !above.length ? SECTION_TITLES[heading.name] : heading.title;
  const after: Block[] = blocksIn(parts.slice(at));
  // A bold line has no level, and would fall under a new sub-heading.
  const following = own(at);
  if (following && !heading.opens && boldWords(following.source)) {
    after[0] = newHeading(following.title, following.level);
  }
  const blocks = [...blocksIn(parts.slice(0, at)), newHeading(words, level), ...after];
  return [...summaryOf(blocks, canHaveTitle)];
}
