import { type Block, blocksOf } from "../markdown/blocks.ts";
import { plainForm } from "../markdown/plain.ts";
import { digest, oneLine } from "../util/text.ts";
import { format1Wordings } from "./format1.ts";
import { formerKeysOf, type Item, itemFrom, placedAt, releasedKeyOf, writtenWording } from "./item.ts";
import { retractionsIn, struckItems } from "./retraction.ts";
import { blocksIn, itemsOf, type Summary, summaryOf } from "./summary.ts";
import { addItems, emptySection, removeItems, selectItems, withoutBareHeadings } from "./summary_edits.ts";

/** What a save does to a summary, in a form that still applies after other branches have changed other things. */
export interface TextChange {
  added: Summary;
  /** An item that is added too is restated: changed where it stands, and not brought back if it is gone. */
  retracted: Summary;
  /** The keys of the retracted items, where their words alone would name others too. */
  retracts?: readonly string[];
  /** Every heading, and the digest of every item's wording, in order, where appending would not put them so. */
  layout?: readonly string[];
}

/** The change from one text to another, once these sections have been emptied. */
export function textChangeBetween(original: Summary, after: Summary, replaced: readonly string[]): TextChange {
  const before = replaced.reduce(emptySection, original);
  const [was, is] = [sourcesByKey(before), sourcesByKey(after)];
  const hasChanged = ({ key }: Item): boolean => was.get(key) !== is.get(key);
  const change: TextChange = { added: selectItems(after, hasChanged), retracted: struckItems(before, hasChanged) };

  const meant = itemsOf(before).filter(hasChanged);
  const named = retractionsIn(before, change.retracted);
  if (named.size !== meant.length || meant.some((item) => named.get(item) !== "")) {
    change.retracts = [...new Set(meant.flatMap((item) => [releasedKeyOf(item), item.key]))];
  }
  if (!isSameText(applyTextChange(original, change, replaced), after)) {
    change.layout = blocksIn(after).map((block) => "key" in block ? digest(writtenWording(block)) : block.source);
  }
  return change;
}

/** `mayRetract` can refuse a retraction, which is then passed over. */
export function applyTextChange(
  original: Summary,
  change: TextChange,
  replaced: readonly string[],
  mayRetract: (item: Item) => boolean = () => true,
): Summary {
  const { summary, added } = retract(replaced.reduce(emptySection, original), change, mayRetract);
  const result = withoutBareHeadings(addItems(summary, added), ({ section }) => replaced.includes(section));
  return change.layout ? laidOut(result, change.layout) : result;
}

/** Whether two summaries have the same blocks in the same order, however they are spaced. */
export function isSameText(a: Summary, b: Summary): boolean {
  const [first, second] = [blocksIn(a), blocksIn(b)];
  return first.length === second.length && first.every(({ source }, i) => source === second[i]!.source);
}

function sourcesByKey(summary: Summary): Map<string, string> {
  const sources = new Map<string, string>();
  for (const { key, source } of itemsOf(summary)) sources.set(key, `${sources.get(key) ?? ""}${source}\0`);
  return sources;
}

/** Makes the retractions and restatements, and returns what is still to be added. */
function retract(
  summary: Summary,
  { added, retracted, retracts }: TextChange,
  mayRetract: (item: Item) => boolean,
): { summary: Summary; added: Summary } {
  if (!retracted.length) return { summary, added };
  const named = retracts
    ? new Map(itemsOf(summary).filter((item) => isAmong(item, retracts)).map((item) => [item, ""]))
    : retractionsIn(summary, retracted);
  const restatements = Map.groupBy(itemsOf(added), ({ key }) => key);
  const restated = new Set<string>();
  const gone = new Set<Item>();
  const last = new Map([...named.keys()].map((item) => [item.key, item]));
  const changed = summary.map((part) => ({
    ...part,
    items: part.items.flatMap((item) => {
      const left = named.get(item);
      if (left === undefined) return [item];
      const copies = restatements.get(item.key);
      if (copies) restated.add(item.key);
      else if (!mayRetract(item)) return [item];
      const others = copies?.splice(0, last.get(item.key) === item ? Infinity : 1) ??
        blocksOf(left).map((block) => itemFrom(asItem(block), part));
      if (!others.length) gone.add(item);
      return others.length ? others.map((other) => ({ ...other, position: undefined, addedBy: item.addedBy })) : [item];
    }),
  }));

  const pieces = [...named.keys()]
    .flatMap((item) => [item.plain, ...format1Wordings({ ...item, source: item.text }).map(plainForm)]);
  const present = new Set(pieces);
  const struck = new Set(itemsOf(retracted).map(({ identity }) => identity));
  const wasRetractedSince = (item: Item): boolean =>
    retracts ? isAmong(item, retracts) : struck.has(item.identity) && !present.has(item.plain);
  return {
    summary: removeItems(changed, (item) => gone.has(item)),
    added: selectItems(added, (item) => !restated.has(item.key) && !wasRetractedSince(item)),
  };
}

/** What is left of an item may read as a heading. */
function asItem(block: Block): Block {
  return block.kind === "heading" ? { kind: "entry", source: `- ${oneLine(block.source)}` } : block;
}

function isAmong(item: Item, keys: readonly string[]): boolean {
  return [item.key, ...formerKeysOf(item)].some((key) => keys.includes(key));
}

/** Puts items in a given order under given headings. Those that it doesn't know of follow under their own. */
function laidOut(summary: Summary, layout: readonly string[]): Summary {
  const isDigest = (entry: string): boolean => /^[0-9a-z]{12}$/.test(entry);
  const skeleton = summaryOf(layout.filter((entry) => !isDigest(entry)).map((source) => ({ kind: "heading", source })));
  const pool = Map.groupBy(itemsOf(summary), (item) => digest(writtenWording(item)));
  const placed = new Set<Item>();
  const blocks: Block[] = [];
  let heading = -1;
  for (const entry of layout) {
    if (!isDigest(entry)) {
      blocks.push({ kind: "heading", source: entry });
      heading++;
      continue;
    }
    const part = skeleton[heading] ?? { section: "", path: "" };
    const free = pool.get(entry)?.filter((item) => !placed.has(item)) ?? [];
    const item = free.find((item) => placedAt(item, part).key === item.key) ?? free[0];
    if (!item) continue;
    placed.add(item);
    blocks.push(item);
  }
  return addItems(summaryOf(blocks), selectItems(summary, (item) => !placed.has(item)));
}
