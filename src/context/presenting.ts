import type { DeliveredItem } from "../session/delivered.ts";
import { sumOf } from "../util/lists.ts";
import { clip } from "../util/text.ts";

/** Something to recall: an item, or words of the user's. */
export interface Recalled extends DeliveredItem {
  label: string;
  isRule?: boolean;
}

export interface Presented {
  text: string;
  shown: (Recalled & { isWhole: boolean })[];
}

const CUT_NOTE = " (memory_search has the rest of any … item)";
const SHORTEST = 140;
const LONGEST = 600;

/**
 * As many items as fit, under a heading. When there are many, later ones are cut shorter, since an opening is enough to
 * tell whether the rest is worth fetching.
 */
export function presentRecalled(heading: string, items: readonly Recalled[], limit: number): Presented {
  const candidates = items.slice(0, Math.floor(limit / 50));
  const shown: Presented["shown"] = [];
  const lines: string[] = [];
  let room = limit - heading.length - CUT_NOTE.length - 1;
  for (const [i, item] of candidates.entries()) {
    const label = `- [${item.label}] `;
    const others = sumOf(candidates.slice(i + 1), ({ quote }) => Math.min(quote.length, SHORTEST) + 35);
    const least = i === 0 ? 2.5 * SHORTEST : SHORTEST;
    // Half a rule is worse than none.
    const most = Math.max(item.isRule ? LONGEST : least, room - others);
    const text = clip(item.quote, Math.min(most, room - label.length - 1));
    if (text.length < Math.min(item.quote.length, SHORTEST - 20)) break;
    lines.push(label + text);
    room -= label.length + text.length + 1;
    shown.push({ ...item, isWhole: text === item.quote });
  }
  if (!shown.length) return { text: "", shown };
  const note = shown.every(({ isWhole }) => isWhole) ? "" : CUT_NOTE;
  return { text: [`${heading}${note}:`, ...lines].join("\n"), shown };
}
