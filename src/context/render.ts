import { sumOf } from "../util/lists.ts";
import { compare, listWithin, plainText, plural } from "../util/text.ts";
import { type Block, joinBlocks } from "../markdown/blocks.ts";
import { type Budget, choose, cutTo, estimateTokens, type Tier } from "../util/budget.ts";
import { isGeneralRule, type Item } from "../model/item.ts";
import { type Entry, type Outline, outlineOf, type Title } from "./outline.ts";
import { isInherited } from "../markdown/sections.ts";
import type { Project, Thread } from "../model/thread.ts";

export interface ContextParts {
  project: Project;
  /** From the root down to the active thread. */
  chain: readonly Thread[];
  /** The active thread's abandoned children. */
  deadEnds?: readonly Thread[];
  /** By thread id, a line to show under its heading. */
  flags?: ReadonlyMap<string, string>;
  /** A few words to show after an item. */
  remarkOn?: (item: Item) => string | undefined;
  /** A record of unsaved work, ranked just below the rules and the active thread's State. */
  handoff?: string;
  /** Short lines that come first and are never dropped. */
  notices?: readonly string[];
  /** The items to show, where the agent has the others already. */
  only?: (item: Item) => boolean;
  /** For what has changed within one thread: no title without an item, no footer, and this much besides constraints. */
  update?: { limit: number };
}

/** An item of a context. `thread` is the id of the thread that has it, if any does. */
export interface Sourced {
  item: Item;
  thread?: string;
}

export interface Rendered {
  text: string;
  /** The items that it has whole, and those that it has not. */
  kept: Sourced[];
  missing: Sourced[];
  hasHandoff: boolean;
}

const MAX_OMISSION_LIST = 120;

/** What the model is given: the system context, the ancestors' inherited parts, then the active thread whole. */
export function renderContext(parts: ContextParts, budget: Budget): Rendered {
  const { project, chain, notices = [], update } = parts;
  const outline = outlineOf(parts);
  const { system, threads, handoff } = outline;
  const all = [...system, ...threads.flatMap(({ entries }) => entries), ...handoff];
  const active = chain.at(-1)!;
  const status = active.status === "active" ? "" : ` [${active.status}]`;

  const compose = (kept: ReadonlyMap<Entry, string>, shownTitles: readonly Title[]): Rendered => {
    const { whole = [], cut = [] } = Object.groupBy(all, (entry) => kept.get(entry) === entry.text ? "whole" : "cut");
    const blocks = [
      notices.join("\n"),
      layOut(system, kept),
      ...threads.map(({ title, entries }) => layOut(entries, kept) || (shownTitles.includes(title) ? title.text : "")),
      layOut(handoff, kept),
      omissionNote(cut),
    ];
    const body = plainText(blocks.filter(Boolean).join("\n\n"));
    const footer = `ThreadMind: project ${project.id}, thread ${active.id}${status}, ~${estimateTokens(body)} tokens.`;
    return {
      text: update ? body : `${body}\n\n${footer}`,
      kept: whole.filter(hasItem),
      missing: cut.filter(hasItem),
      hasHandoff: handoff.some((entry) => kept.has(entry)),
    };
  };

  const titles = threads.map(({ title }) => title);
  const activeTitle = update ? [] : titles.slice(-1);
  if (sumOf(all, ({ text }) => text.length) <= (update?.limit ?? budget.limit)) {
    const whole = compose(new Map(all.map((entry) => [entry, entry.text])), parts.only ? activeTitle : titles);
    if (budget.cost(whole.text) <= budget.limit) return whole;
  }

  const tiers = tiersOf(outline, update?.limit);
  // The note can only shrink as more is kept, apart from which sources it names.
  const empty = compose(new Map(), activeTitle);
  const frame = budget.cost(empty.text) + Math.min(MAX_OMISSION_LIST, budget.limit / 20) + 4;
  for (let room = budget.limit - frame;;) {
    const rendered = compose(choose(tiers, { ...budget, limit: room }, new Set(activeTitle)), activeTitle);
    const excess = budget.cost(rendered.text) - budget.limit;
    if (excess <= 0) return rendered;
    if (room <= 0) {
      return { ...empty, text: cutTo(`Too small a budget; \`context_get\` returns it all.\n\n${empty.text}`, budget) };
    }
    room -= Math.max(excess, 16);
  }
}

/** Every item that a context with no budget would have. */
export function itemsInForce(parts: ContextParts): Sourced[] {
  const { system, threads } = outlineOf(parts);
  return [...system, ...threads.flatMap(({ entries }) => entries)].filter(hasItem);
}

function hasItem(entry: Entry): entry is Entry & Sourced {
  return entry.item !== undefined;
}

/** What is kept first when there isn't room for all. */
function tiersOf({ system, threads, handoff }: Outline, limit?: number): Tier<Entry>[] {
  const nearestFirst = threads.toReversed().flatMap(({ entries }) => newestFirst(entries));
  const { rules = [], standing = [], others = [] } = Object.groupBy(nearestFirst, ({ item }) => {
    if (item && isGeneralRule(item)) return "rules";
    return item && !isInherited(item.section) ? "standing" : "others";
  });
  // However new or many they are, imported items must not displace what was saved here.
  const { own = [], imported = [] } = Object.groupBy(
    others.filter(({ isRemark }) => !isRemark),
    ({ item }) => item?.details?.source ? "imported" : "own",
  );
  const remarks = threads.flatMap(({ entries }) => entries.filter(({ isRemark }) => isRemark));
  return [
    { pieces: rules, skips: true },
    { pieces: [...remarks, ...standing], skips: true },
    { pieces: handoff },
    { pieces: system },
    { pieces: [...own, ...imported], limit },
  ];
}

/** An undated item is as new as the dated one before it in its section, and otherwise goes by its place in the file. */
function newestFirst(entries: readonly Entry[]): Entry[] {
  const latest = new Map<string | undefined, string>();
  const dated = entries.map((entry) => {
    const at = entry.item?.details?.at ?? latest.get(entry.item?.section) ?? "";
    latest.set(entry.item?.section, at);
    return { entry, at };
  });
  return dated.reverse().sort((a, b) => compare(b.at, a.at)).map(({ entry }) => entry);
}

function isConstraint({ item }: Entry): boolean {
  return item?.section === "constraints";
}

/** The kept entries under their headings, each heading once. */
function layOut(entries: readonly Entry[], kept: ReadonlyMap<Entry, string>): string {
  const shown = new Set<Title>();
  const blocks: Block[] = [];
  for (const entry of entries.filter((entry) => kept.has(entry))) {
    for (const heading of entry.headings.filter((heading) => !shown.has(heading))) {
      blocks.push({ kind: "heading", source: heading.text });
      shown.add(heading);
    }
    blocks.push({ kind: entry.item?.kind ?? "aside", source: kept.get(entry)! });
  }
  return joinBlocks(blocks);
}

function omissionNote(missing: readonly Entry[]): string {
  if (!missing.length) return "";
  const sources = listWithin([...new Set(missing.map(({ source }) => source))], MAX_OMISSION_LIST);
  const constraints = missing.filter(isConstraint).length;
  const count = plural(missing.length, "item") + (constraints ? ` (${plural(constraints, "constraint")})` : "");
  return `Left out for space: ${count} of ${sources}. They come when relevant; \`context_get\` returns it all.`;
}
