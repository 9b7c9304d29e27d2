import { type Budget, cutTo, estimateTokens } from "../util/budget.ts";
import { sumOf } from "../util/lists.ts";
import { joinLines, joinParagraphs, listWithin, plainText, plural } from "../util/text.ts";
import { choose, type Piece, type Tier } from "./choose.ts";

/** All that a context could show. It is plain data, so that a start's can be stored. */
export interface Outline {
  /** The end of the context's last line, which says where it is. */
  place: string;
  /** Short lines that come first and are never dropped. */
  notices: string[];
  /** The titles of the threads and of the memories beside them, in their order, and that of the active thread. */
  titles: string[];
  activeTitle: string;
  /** In the order in which they are shown. */
  entries: OutlineEntry[];
  /** What was taken out beforehand, because no start could have room for it. */
  passed?: Omitted;
}

export interface OutlineEntry extends Piece {
  /** What is kept first when there isn't room for all: by tier, and within one the lowest rank. */
  tier: "rule" | "state" | "handoff" | "system" | "other";
  rank: number;
  /** A decision or a dead end of the root or another ancestor. */
  isBackground?: boolean;
  /** Whose it is: a thread's id, or a few words. */
  source: string;
  /** Absent for a line that is no item, and so is not recorded as delivered. */
  item?: EntryItem;
}

export interface EntryItem {
  key: string;
  /** The thread that it counts as part of; "" for the system context. */
  thread: string;
  section: string;
  /** How it begins, for naming it once it is gone. */
  quote: string;
}

export interface Omitted {
  count: number;
  constraints: number;
  sources: string[];
  /** With spaces between them. One text, because there may be thousands. */
  keys: string;
}

export interface RenderOptions {
  /** Lines to put before the outline's own. */
  lead?: readonly string[];
  /** A record of unsaved work. */
  handoff?: string;
  /** Whether the agent has the other items already, so that a thread with none to show needs no title. */
  isPartial?: boolean;
  /** For what has changed within one thread: no title without an item, no footer, and this much besides constraints. */
  update?: { limit: number };
}

export interface Rendered {
  text: string;
  /** The items that it has whole. */
  kept: EntryItem[];
  /** Those left out that can't wait until they are relevant, and the keys of those that can. */
  owed: EntryItem[];
  passed: string;
  hasHandoff: boolean;
}

export const SYSTEM_TITLE = "## System Context";
const MAX_OMISSION_LIST = 120;

/** What the model is given: the system context, the ancestors' inherited parts, then the active thread whole. */
export function renderContext(outline: Outline, budget: Budget, options: RenderOptions = {}): Rendered {
  const { lead = [], handoff, isPartial, update } = options;
  const record: OutlineEntry[] = handoff
    ? [{ text: handoff, headings: [], tier: "handoff", rank: 0, source: "the hand-off" }]
    : [];
  const all = [...outline.entries, ...record];

  const compose = (kept: ReadonlyMap<OutlineEntry, string>, titles: readonly string[]): Rendered => {
    const { whole = [], cut = [] } = Object.groupBy(all, (entry) => kept.get(entry) === entry.text ? "whole" : "cut");
    const shown = Map.groupBy(outline.entries.filter((entry) => kept.has(entry)), ({ headings }) => headings[0]);
    const ofThreads = outline.titles.map((title) =>
      layOut(shown.get(title), kept) || (titles.includes(title) ? title : "")
    );
    const body = plainText(joinParagraphs(
      joinLines(...lead, ...outline.notices),
      layOut(shown.get(SYSTEM_TITLE), kept),
      ...ofThreads,
      record[0] && kept.get(record[0]),
      omissionNote(omitted(cut, outline.passed)),
    ));
    const { owed = [], passed = [] } = Object.groupBy(
      cut,
      ({ tier }) => tier === "rule" || tier === "state" ? "owed" : "passed",
    );
    return {
      text: update ? body : `${body}\n\nThreadMind: ${outline.place}, ~${estimateTokens(body)} tokens.`,
      kept: whole.flatMap(({ item }) => item ?? []),
      owed: owed.flatMap(({ item }) => item ?? []),
      passed: omitted(passed, outline.passed).keys,
      hasHandoff: record.some((entry) => kept.has(entry)),
    };
  };

  const activeTitle = update ? [] : [outline.activeTitle];
  if (sumOf(all, ({ text }) => text.length) <= (update?.limit ?? budget.limit)) {
    const whole = compose(new Map(all.map((entry) => [entry, entry.text])), isPartial ? activeTitle : outline.titles);
    if (budget.cost(whole.text) <= budget.limit) return whole;
  }

  const tiers = tiersOf(all, update?.limit);
  // The note can only shrink as more is kept, apart from which sources it names.
  const empty = compose(new Map(), activeTitle);
  const frame = budget.cost(empty.text) + Math.min(MAX_OMISSION_LIST, budget.limit / 20) + 4;
  for (let room = budget.limit - frame;;) {
    const rendered = compose(choose(tiers, { ...budget, limit: room }, activeTitle), activeTitle);
    const excess = budget.cost(rendered.text) - budget.limit;
    if (excess <= 0) return rendered;
    if (room <= 0) {
      return { ...empty, text: cutTo(`Too small a budget; \`context_get\` returns it all.\n\n${empty.text}`, budget) };
    }
    room -= Math.max(excess, 16);
  }
}

/** The outline without the entries that can't be reached within a limit, however little else is shown. */
export function prunedTo(outline: Outline, limit: number): Outline {
  const passed = new Set<OutlineEntry>();
  let used = 0;
  for (const entry of tiersOf(outline.entries).at(-1)!.pieces) {
    if (used > limit) passed.add(entry);
    // A large one may be skipped for those after it.
    else if (entry.text.length < limit / 8) used += entry.text.length;
  }
  return passingOver(outline, passed);
}

export function passingOver(outline: Outline, passed: ReadonlySet<OutlineEntry>): Outline {
  const { kept = [], out = [] } = Object.groupBy(outline.entries, (entry) => passed.has(entry) ? "out" : "kept");
  return { ...outline, entries: kept, passed: omitted(out, outline.passed) };
}

function tiersOf(entries: readonly OutlineEntry[], limit?: number): Tier<OutlineEntry>[] {
  const { rule = [], state = [], handoff = [], system = [], other = [] } = Object.groupBy(
    entries.toSorted((a, b) => a.rank - b.rank),
    ({ tier }) => tier,
  );
  return [
    { pieces: rule, skips: true },
    { pieces: state, skips: true },
    { pieces: handoff },
    { pieces: system },
    { pieces: other, limit },
  ];
}

/** Entries under their headings, each heading once. */
export function layOut(entries: readonly OutlineEntry[] = [], kept: ReadonlyMap<OutlineEntry, string>): string {
  let text = "";
  let previous: OutlineEntry | undefined;
  for (const entry of entries) {
    const headings = newHeadings(entry.headings, previous?.headings ?? []);
    const isSameList = !headings.length && previous && isListed(previous) && isListed(entry);
    text += (!previous ? "" : isSameList ? "\n" : "\n\n") + [...headings, kept.get(entry)].join("\n\n");
    previous = entry;
  }
  return text;
}

function newHeadings(headings: readonly string[], before: readonly string[]): readonly string[] {
  const first = headings.findIndex((heading, i) => heading !== before[i]);
  if (first >= 0) return headings.slice(first);
  // Back above a sub-heading, its own heading says where it is.
  return headings.length < before.length ? headings.slice(1).slice(-1) : [];
}

function isListed({ text }: OutlineEntry): boolean {
  return /^(?:-|\d+[.)]) /.test(text);
}

function omitted(entries: readonly OutlineEntry[], more?: Omitted): Omitted {
  const items = entries.flatMap(({ item }) => item ?? []);
  return {
    count: entries.length + (more?.count ?? 0),
    constraints: items.filter(({ section }) => section === "constraints").length + (more?.constraints ?? 0),
    sources: [...new Set([...more?.sources ?? [], ...entries.map(({ source }) => source)])],
    keys: [...items.map(({ key }) => key), more?.keys ?? ""].join(" ").trim(),
  };
}

function omissionNote({ count, constraints, sources }: Omitted): string {
  if (!count) return "";
  const items = plural(count, "item") + (constraints ? ` (${plural(constraints, "constraint")})` : "");
  return `Left out for space: ${items} of ${listWithin(sources, MAX_OMISSION_LIST)}. ` +
    "They come when relevant; `context_get` returns it all.";
}
