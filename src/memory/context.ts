import { excerpt, linesOf, listWithin, oneLine, plural, printable } from "../util/text.ts";
import { type Budget, choose, cutTo, estimateTokens, type Piece, type Tier } from "./budget.ts";
import { isInherited, isSectionKey } from "./sections.ts";
import { renderItems, sectionOf } from "./summary.ts";
import { type Project, reasonAbandoned, type Thread } from "./thread.ts";

export interface ContextParts {
  project: Project;
  /** From the root down to the active thread. */
  chain: readonly Thread[];
  /** The active thread's abandoned children. */
  deadEnds?: readonly Thread[];
  /** By thread id, a line to show under its heading. */
  flags?: ReadonlyMap<string, string>;
  /** A record of unsaved work, ranked just below constraints. */
  handoff?: string;
  /** Short lines that come first and are never dropped. */
  notices?: readonly string[];
}

interface Entry extends Piece {
  /** Whose it is, for saying what was left out. */
  source: string;
  isConstraint?: boolean;
}

const MAX_OMISSION_LIST = 120;

/** What the model is given: the system context, the ancestors' inherited parts, then the active thread whole. */
export function renderContext(parts: ContextParts, budget: Budget): string {
  const { project, chain, handoff = "", notices = [] } = parts;
  const active = chain.at(-1)!;
  const titles = chain.map((thread) => ({
    text: `## Thread: ${oneLine(thread.title)}${thread === active ? " (active)" : ""}`,
  }));
  const threads = chain.map((thread, i) => entriesOf(thread, titles[i]!, parts));
  const systemHeading = [{ text: "## System Context" }];
  const system = paragraphsOf(project.systemContext)
    .map((text): Entry => ({ text, headings: systemHeading, source: "the system context" }));
  const record: Entry[] = handoff ? [{ text: handoff, headings: [], source: "the hand-off" }] : [];
  const all = [...system, ...threads.flat(), ...record];

  const footer = (tokens: number): string =>
    `ThreadMind: project ${project.id}, thread ${active.id}${active.status === "active" ? "" : ` [${active.status}]`}` +
    `, ~${tokens} tokens.`;
  const compose = (kept: ReadonlyMap<Entry, string>, shownTitles: typeof titles): string => {
    const blocks = [
      notices.join("\n"),
      ...layOut(system, kept),
      ...threads.flatMap((entries, i) => {
        const body = layOut(entries, kept);
        return body.length || !shownTitles.includes(titles[i]!) ? body : [titles[i]!.text];
      }),
      ...layOut(record, kept),
      omissionNote(all.filter((entry) => kept.get(entry) !== entry.text)),
    ];
    const body = printable(blocks.filter(Boolean).join("\n\n"));
    return `${body}\n\n${footer(estimateTokens(body))}`;
  };

  if (all.reduce((sum, { text }) => sum + text.length, 0) <= budget.limit) {
    const whole = compose(new Map(all.map((entry) => [entry, entry.text])), titles);
    if (budget.cost(whole) <= budget.limit) return whole;
  }

  const nearestFirst = threads.toReversed().flat();
  const tiers: Tier<Entry>[] = [
    { pieces: nearestFirst.filter((entry) => entry.isConstraint), skips: true },
    { pieces: record },
    { pieces: system },
    { pieces: nearestFirst.filter((entry) => !entry.isConstraint) },
  ];
  const activeTitle = titles.slice(-1);
  // The note can only shrink as more is kept, apart from which sources it names.
  const frame = budget.cost(compose(new Map(), activeTitle)) + Math.min(MAX_OMISSION_LIST, budget.limit / 20) + 4;
  for (let room = budget.limit - frame;;) {
    const text = compose(choose(tiers, { ...budget, limit: room }, new Set(activeTitle)), activeTitle);
    const excess = budget.cost(text) - budget.limit;
    if (excess <= 0) return text;
    if (room <= 0) return cutTo(`Too small a budget; \`context_get\` returns it all.\n\n${text}`, budget);
    room -= Math.max(excess, 16);
  }
}

function entriesOf(thread: Thread, title: { text: string }, { chain, deadEnds = [], flags }: ContextParts): Entry[] {
  const isActive = thread === chain.at(-1);
  const source = thread.id;
  const remarks = [
    flags?.get(thread.id),
    thread.damage ? "(Not loaded: its file is damaged.)" : isActive && !thread.summary.length && "(No summary yet.)",
  ].flatMap((text) => text ? [{ text, headings: [title], source }] : []);

  const items = thread.summary.filter(({ name }) => isActive || isInherited(name)).flatMap((section) => {
    const { name } = section;
    const heading = isSectionKey(name) ? sectionOf(name, []).heading : section.heading;
    if (!section.items.length) return isSectionKey(name) ? [] : [{ text: heading, headings: [title], source }];
    const headings = heading ? [title, { text: heading }] : [title];
    return section.items.map(({ text }): Entry => ({ text, headings, source, isConstraint: name === "constraints" }));
  });

  const headings = [title, { text: "## Abandoned (do not retry)" }];
  const abandoned = (isActive ? deadEnds : [])
    .map((child) => ({ text: `- ${child.id}: ${excerpt(reasonAbandoned(child), 300)}`, headings, source }));
  return [...remarks, ...items, ...abandoned];
}

/** The kept entries under their headings, each heading once. */
function layOut(entries: readonly Entry[], kept: ReadonlyMap<Entry, string>): string[] {
  const shown = new Set<unknown>();
  const blocks = entries.filter((entry) => kept.has(entry)).flatMap((entry) => [
    ...entry.headings.filter((heading) => shown.size < shown.add(heading).size).map(({ text }) => text),
    kept.get(entry)!,
  ]);
  return blocks.length ? [renderItems(blocks)] : [];
}

function paragraphsOf(text: string): string[] {
  return linesOf(text.trim()).join("\n").split(/\n{2,}/).filter(Boolean);
}

function omissionNote(missing: readonly Entry[]): string {
  if (!missing.length) return "";
  const sources = listWithin([...new Set(missing.map(({ source }) => source))], MAX_OMISSION_LIST);
  const constraints = missing.filter((entry) => entry.isConstraint).length;
  const count = plural(missing.length, "item") + (constraints ? ` (${plural(constraints, "constraint")})` : "");
  return `Left out for space: ${count} of ${sources}. \`context_get\` returns it all.`;
}
