import { sumOf } from "../util/lists.ts";
import { clip, excerpt } from "../util/text.ts";
import { isSectionKey, itemNoun } from "../markdown/sections.ts";
import type { Recollection } from "../view/library.ts";

export interface Presented {
  text: string;
  shown: { found: Recollection; isWhole: boolean }[];
}

const CUT_NOTE = " (memory_search has the rest of any … item)";
const SHORTEST = 140;
const LONGEST = 600;

/**
 * As many items as fit, under a heading. When there are many, later ones are cut shorter, since an opening is enough to
 * tell whether the rest is worth fetching.
 */
export function presentRecalled(
  heading: string,
  items: readonly Recollection[],
  limit: number,
  remarkOn: (found: Recollection) => string | undefined,
): Presented {
  const candidates = items.slice(0, Math.floor(limit / 50));
  const shown: Presented["shown"] = [];
  const lines: string[] = [];
  let room = limit - heading.length - CUT_NOTE.length - 1;
  for (const [i, found] of candidates.entries()) {
    const label = `- ${labelFor(found, remarkOn(found))} `;
    const others = sumOf(candidates.slice(i + 1), ({ text }) => Math.min(text.length, SHORTEST) + 35);
    const least = i === 0 ? 2.5 * SHORTEST : SHORTEST;
    // Half a rule is worse than none.
    const most = found.section === "constraints" ? Math.max(LONGEST, room - others) : Math.max(least, room - others);
    const text = clip(found.text, Math.min(most, room - label.length - 1));
    if (text.length < Math.min(found.text.length, SHORTEST - 20)) break;
    lines.push(label + text);
    room -= label.length + text.length + 1;
    shown.push({ found, isWhole: text === found.text });
  }
  if (!shown.length) return { text: "", shown };
  const note = shown.every(({ isWhole }) => isWhole) ? "" : CUT_NOTE;
  return { text: [`${heading}${note}:`, ...lines].join("\n"), shown };
}

/** What kind of item it is, unless a decision; its date and thread; and any reason to doubt it. */
export function labelFor({ section, details, thread, isOpenElsewhere }: Recollection, remark?: string): string {
  const facts = [
    isSectionKey(section) && section !== "decisions" && itemNoun(section),
    details.at?.slice(0, 10),
    isOpenElsewhere ? `${thread.id}, still open elsewhere` : excerpt(details.thread ?? thread.id, 64),
    remark,
  ];
  return `[${facts.filter(Boolean).join(", ")}]`;
}
