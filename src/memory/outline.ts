import { excerpt, linesOf, oneLine } from "../util/text.ts";
import type { Piece } from "./budget.ts";
import type { ContextParts, Sourced } from "./context.ts";
import { itemIn } from "./item.ts";
import { isInherited, isSectionKey } from "./sections.ts";
import { sectionOf } from "./summary.ts";
import { reasonAbandoned, type Thread } from "./thread.ts";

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
}

export function outlineOf(parts: ContextParts): Outline {
  const { project, chain, handoff, only } = parts;
  const isWanted = ({ item }: Entry): boolean => !only || (item ? only(item) : !parts.update);
  const headings = [{ text: "## System Context" }];
  const system = paragraphsOf(project.systemContext)
    .map((text): Entry => ({ text, headings, source: "the system context", item: itemIn("system", text) }));
  const threads = chain.map((thread) => {
    const title = { text: `## Thread: ${oneLine(thread.title)}${thread === chain.at(-1) ? " (active)" : ""}` };
    return { title, entries: entriesIn(thread, title, parts).filter(isWanted) };
  });
  return {
    system: system.filter(isWanted),
    threads,
    handoff: handoff ? [{ text: handoff, headings: [], source: "the hand-off" }] : [],
  };
}

function entriesIn(thread: Thread, title: Title, { chain, deadEnds = [], flags }: ContextParts): Entry[] {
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
    return section.items.map((item): Entry => ({ text: item.text, headings, source, item, thread: thread.id }));
  });

  const headings = [title, { text: "## Abandoned (do not retry)" }];
  const abandoned = (isActive ? deadEnds : []).map((child) => {
    const text = `- ${child.id}: ${excerpt(reasonAbandoned(child), 300)}`;
    return { text, headings, source, item: itemIn("abandoned", text) };
  });
  return [...remarks, ...items, ...abandoned];
}

function paragraphsOf(text: string): string[] {
  return linesOf(text.trim()).join("\n").split(/\n{2,}/).filter(Boolean);
}
