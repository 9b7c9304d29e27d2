import { kindOf } from "../../markdown/sections.ts";
import { markerOf } from "../../markdown/wording.ts";
import { shownPathOfItem } from "../../model/document.ts";
import { timeOf } from "../../model/supersession.ts";
import { isLive, markOf, type ViewItem } from "../../model/view.ts";
import { compare } from "../../util/text.ts";
import type { PageItem } from "./data.ts";

const SECTIONS = ["constraints", "decisions", "dead-ends", "open-questions", "state", "next-steps"];

/** What still holds somewhere comes first, by section, and the newest first. */
export function pageItems(items: readonly ViewItem[], mayRetract: (item: ViewItem) => boolean): PageItem[] {
  const ordered = items.toReversed().sort((a, b) => rankOf(a) - rankOf(b) || compare(timeOf(b), timeOf(a)));
  const places = new Map(ordered.map((item, place) => [item, place]));
  // What replaced an item may be a copy, which isn't listed.
  const placesByKey = new Map(ordered.map(({ document }, place) => [document.key, place] as const).reverse());
  const placeOf = (item: ViewItem): number | undefined => places.get(item) ?? placesByKey.get(item.document.key);
  return ordered.map((item) => ({
    ...pageItem(item),
    replacedBy: item.replacedBy && placeOf(item.replacedBy),
    retract: mayRetract(item) ? retractCommand(item) : undefined,
  }));
}

function rankOf(item: ViewItem): number {
  if (!isLive(item)) return SECTIONS.length + 1;
  const { section } = item.document;
  return SECTIONS.includes(section) ? SECTIONS.indexOf(section) : SECTIONS.length;
}

function pageItem(item: ViewItem): PageItem {
  const { id, section, topics, text, details } = item.document;
  return {
    id,
    kind: kindOf(section),
    topics,
    text: withoutMarker(text),
    state: item.state,
    mark: item.replacedBy ? undefined : markOf(item),
    thread: item.thread.id,
    home: item.home.id,
    author: details.author,
    at: timeOf(item) || undefined,
    until: details.until,
    paths: details.paths?.map(shownPathOfItem) ?? [],
    findBy: details.findBy,
  };
}

function retractCommand(item: ViewItem): string | undefined {
  const { source, document } = item;
  // The reason for closing a thread is reworded for other threads, and no file has it under that id.
  const isStored = source.kind !== "branch" && document.standsFor === undefined;
  return isStored && isLive(item) ? `threadmind retract ${document.id}` : undefined;
}

/** The further lines of a list's entry are indented by its marker's width. */
function withoutMarker(markdown: string): string {
  const text = markdown.trim();
  const { length } = markerOf(text);
  return text.slice(length).replace(new RegExp(`\n {0,${length}}`, "g"), "\n");
}
