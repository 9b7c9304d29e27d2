import { excerpt, linesOf, oneLine } from "../util/text.ts";
import type { Piece } from "../util/budget.ts";
import { whyAbandoned } from "../model/carrying.ts";
import type { ContextParts, Sourced } from "./render.ts";
import { type Heading, newHeading } from "../markdown/heading.ts";
import { type Item, itemFrom } from "../model/item.ts";
import { isInherited, isSectionKey, SECTION_TITLES } from "../markdown/sections.ts";
import { type Part, trailIn } from "../model/summary.ts";
import { type ReplacementOf, replacementsIn } from "../model/supersession.ts";
import type { Thread } from "../model/thread.ts";

/** All that a context could show, in the order in which it is shown. */
export interface Outline {
  system: Entry[];
  threads: { title: Title; entries: Entry[] }[];
  handoff: Entry[];
}

/** A heading in a context. Entries share the very same object, so that it is shown and paid for once. */
export interface Title {
  text: string;
}

export interface Entry extends Piece, Partial<Sourced> {
  /** Whose it is, for saying what was left out. */
  source: string;
  /** A line about the thread as a whole. */
  isRemark?: boolean;
}

export function outlineOf(parts: ContextParts): Outline {
  const { project, chain, handoff, only } = parts;
  const isWanted = ({ item }: Entry): boolean => !only || (item ? only(item) : !parts.update);
  const headings = [{ text: "## System Context" }];
  const system = paragraphsOf(project.systemContext)
    .map((text): Entry => ({ text, headings, source: "the system context", item: standIn("system", text) }));
  const replacementOf = replacementsIn(chain);
  const threads = chain.map((thread) => {
    const title = { text: `## Thread: ${oneLine(thread.title)}${thread === chain.at(-1) ? " (active)" : ""}` };
    return { title, entries: entriesIn(thread, title, parts, replacementOf).filter(isWanted) };
  });
  return {
    system: system.filter(isWanted),
    threads,
    handoff: handoff ? [{ text: handoff, headings: [], source: "the hand-off" }] : [],
  };
}

function entriesIn(thread: Thread, title: Title, parts: ContextParts, replacementOf: ReplacementOf): Entry[] {
  const { chain, deadEnds = [], flags, remarkOn } = parts;
  const isActive = thread === chain.at(-1);
  const source = thread.id;
  const remarks = [
    flags?.get(thread.id),
    thread.damage ? "(Not loaded: its file is damaged.)" : isActive && !thread.summary.length && "(No summary yet.)",
  ].flatMap((text) => text ? [{ text, headings: [title], source, isRemark: true }] : []);

  const titles = new Map<Heading, Title>();
  const items = thread.summary.flatMap((part, i): Entry[] => {
    if (!isActive && !isInherited(part.section)) return [];
    const headings = [title, ...titlesOf(part, titles)];
    // A heading with nothing under it may be all that someone had to say.
    const isParent = !part.headings.at(-1)?.isTitle &&
      (thread.summary[i + 1]?.headings.length ?? 0) > part.headings.length;
    if (!part.items.length && !isParent && !part.headings.at(-1)?.opens) {
      return [{ text: headings.at(-1)!.text, headings: headings.slice(0, -1), source }];
    }
    return part.items.filter((item) => !replacementOf(item)).map((item) => {
      const remark = item.unmergedFrom ? `[not yet merged: from ${excerpt(item.unmergedFrom)}]` : remarkOn?.(item);
      const text = remark ? `${item.text}${item.text.includes("\n") ? "\n  " : " "}${remark}` : item.text;
      return { text, headings, source, item, thread: thread.id };
    });
  });

  const headings = [title, { text: "## Abandoned (do not retry)" }];
  const abandoned = (isActive ? deadEnds : []).map((child) => {
    const { item, reason } = whyAbandoned(child);
    const text = `- ${child.id}: ${excerpt(reason, 300)}`;
    // Under the reason's own key, so that recall doesn't bring it a second time.
    const own = standIn("abandoned", text);
    return { text, headings, source, item: { ...own, key: item?.key ?? own.key, details: { at: child.updatedAt } } };
  });
  return [...remarks, ...items, ...abandoned];
}

/** A part's headings as a context shows them: sections by their usual names, and each a level below the one above. */
function titlesOf({ headings }: Part, known: Map<Heading, Title>): Title[] {
  return trailIn(headings).map((heading, depth) => {
    const words = isSectionKey(heading.name) ? SECTION_TITLES[heading.name] : heading.title;
    if (!known.has(heading)) {
      known.set(heading, { text: newHeading(words, heading.isTitle ? 1 : Math.min(depth + 2, 6)).source });
    }
    return known.get(heading)!;
  });
}

/** An item for a text that no thread has, so that it too is given once. */
function standIn(section: string, source: string): Item {
  return itemFrom({ kind: source.startsWith("- ") ? "entry" : "paragraph", source }, { section, path: section });
}

function paragraphsOf(text: string): string[] {
  return linesOf(text.trim()).join("\n").split(/\n{2,}/).filter(Boolean);
}
