import type { DeliveredItem } from "../session/delivered.ts";
import { sumOf } from "../util/lists.ts";
import { clip } from "../util/text.ts";
import { SHORTEST_RECALLED } from "../view/recall.ts";

/** Something to recall: an item, or words of the user's. */
export interface Recalled extends DeliveredItem {
  label: string;
  /** Words have none. */
  id?: string;
  isRule?: boolean;
}

export interface Presented {
  text: string;
  shown: (Recalled & { isWhole: boolean })[];
}

const CUT_NOTE = " (memory_search has the rest of any … item)";
/** Half a rule is worse than none. */
const SHORTEST_RULE = 1_000;

/** The first of the items, under a heading. Where they don't all fit whole, the earlier ones get the spare room. */
export function presentRecalled(heading: string, items: readonly Recalled[], limit: number): Presented {
  const fitsWhole = heading.length + 1 + sumOf(items, sizeOf) <= limit;
  let spare = limit - heading.length - 1 - (fitsWhole ? 0 : CUT_NOTE.length);
  const chosen: { item: Recalled; least: number }[] = [];
  for (const item of items) {
    const least = Math.min(item.quote.length, item.isRule ? SHORTEST_RULE : SHORTEST_RECALLED + 1);
    const price = lineOf(item, "").length + least;
    if (price > spare) continue;
    spare -= price;
    chosen.push({ item, least });
  }

  const shown: Presented["shown"] = [];
  let lines = "";
  for (const { item, least } of chosen) {
    const text = clip(item.quote, least + spare);
    spare -= text.length - least;
    lines += lineOf(item, text);
    shown.push({ ...item, isWhole: text === item.quote });
  }
  const note = shown.every(({ isWhole }) => isWhole) ? "" : CUT_NOTE;
  return { text: lines && `${heading}${note}:${lines}`, shown };
}

/** The characters that it takes whole. */
export function sizeOf(item: Recalled): number {
  return lineOf(item, item.quote).length;
}

function lineOf({ label }: Recalled, text: string): string {
  return `\n- [${label}] ${text}`;
}
