import { isSectionKey } from "../../markdown/sections.ts";
import { type Document, labelled } from "../../model/document.ts";
import { overlap } from "../../model/item_paths.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import { hasId, mayBeId } from "../../model/naming.ts";
import type { ThreadFacts } from "../../model/thread.ts";
import { isLive, labelOfThread, markOf, type State, type View, type ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { masked } from "../../store/secrets.ts";
import { distinctBy } from "../../util/lists.ts";
import { Problem } from "../../util/problem.ts";
import { dated } from "../../util/quantities.ts";
import { listWithin } from "../../util/text.ts";
import { dayOf } from "../../util/time.ts";
import { namesFile } from "../../view/by_file.ts";
import type { Memory } from "../../view/memory.ts";
import type { Searchable } from "../../view/recall.ts";
import { Index, segmentFor } from "../../view/segment.ts";
import { fileMeantBy } from "../../workspace/checkout_paths.ts";
import { GivenPaths } from "../../workspace/given_paths.ts";
import { inMemory } from "../../workspace/open.ts";
import { searchableIn } from "../../workspace/views.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Retracted, retractedItems } from "../items/retracted.ts";
import { Query } from "./query.ts";
import { type Passage, passagesFor } from "./records.ts";
import { itemsAbout } from "./why.ts";

export interface Found {
  source: string;
  date: string;
  excerpt: string;
  /** For an item. */
  id?: string;
  state?: State;
  author?: string;
}

export interface SearchRequest {
  query?: string;
  /** Only the items about this file. A query that is a path finds them too, before its other matches. */
  path?: string;
  limit?: number;
}

/** A passage, or an item as one. */
interface Result extends Passage {
  item?: ViewItem;
}

const MAX_RESULTS = 25;
/** The best item is given whole up to this, since search is how an agent gets the rest of one that recall cut. */
const WHOLE = 4_000;
const WEIGHTS = { item: 1.5, title: 1, retracted: 0.7 };

/** Searches the project's threads, with their notes, and the local history, archive and journal. */
export function search(caller: Caller, { query: words = "", path, limit = 8 }: SearchRequest): Found[] {
  const query = new Query(words);
  if (!query.words.length && !path) {
    throw new Problem("There are no words to search for.", "Give a few, such as a name.");
  }
  // Read after the lock is released, so that a search never holds up a hook.
  const { workspace, active } = inMemory(
    caller,
    (workspace, session) => ({ workspace, active: workspace.activeIn(session) }),
  );
  const { store } = workspace;
  const searchable = searchableIn(workspace, active);

  const meant = path ?? (/[./]/.test(words) ? words : "");
  const file = meant && (fileMeantBy(store, meant, caller.cwd) ?? (path && new GivenPaths(store).all([path])[0]));
  const about = file ? aboutFile(searchable, file, { byText: Boolean(path) }).map(resultOf) : [];
  const ranked = query.words.length ? rankedResults(workspace, searchable.memory, query, words) : [];
  const isAbout = ({ item }: Result): boolean => about.some((other) => other.item === item);
  const recalled = path ? [] : itemsAbout(workspace, searchable, words, caller.cwd).map(resultOf);
  const found = path
    ? [...ranked.filter(isAbout), ...about]
    : [...about, ...ranked.slice(0, 1), ...recalled, ...ranked];

  const shown = currentFirst(distinctBy(found, ({ text }) => text).slice(0, MAX_RESULTS)).slice(0, limit);
  // The prompt that caused the recall is in the journal, and may match better than any item.
  const bestItem = shown.findIndex(({ item }) => item);
  return shown.map(({ source, at, text, item }, i) => ({
    source,
    date: item?.document.details.at === dayOf(at || 0) ? dayOf(at) : dated(at),
    excerpt: masked(query.excerptOf(text, i === bestItem ? WHOLE : undefined)),
    id: item?.document.id,
    state: item?.state,
    author: item?.document.details.author,
  }));
}

export function drawFound(found: readonly Found[], limit: number = MAX_REPLY - 50): string {
  const entries = found.map(({ source, date, excerpt, id, author }) =>
    `${[source, date, author, id].filter(Boolean).join(" · ")}\n  ${excerpt}`
  );
  return listWithin(entries, limit, "\n") || "Nothing found. Try other words, or fewer.";
}

/** The newest first. */
function aboutFile({ memory: { view }, exists }: Searchable, file: string, { byText = false }): ViewItem[] {
  const items = view.items.filter(({ document }) =>
    overlap(document.details, { paths: [file] }, exists) ||
    (byText && namesFile(labelled(document), file))
  );
  return items.map(({ document }) => view.find(document.key)!).reverse();
}

function rankedResults(workspace: Workspace, { view, index }: Memory, query: Query, words: string): Result[] {
  const titles = workspace.catalog.threads.filter(({ title }) => query.mayMatch(title)).map((thread): Result => {
    return {
      source: `${nameOf(thread)}, title`,
      at: Date.parse(thread.updatedAt),
      text: thread.title,
      weight: WEIGHTS.title,
    };
  });
  const retracted = retractedItems(workspace, view, (text) => mayBeId(words) || query.mayMatch(text)).map(
    retractedResult,
  );
  const others: Result[] = [...titles, ...retracted, ...passagesFor(workspace.store, query, workspace.now)];
  const all = new Index<Document | Result>([
    ...index.segments,
    segmentFor(others, ({ text }) => query.excerptOf(text, 2_000)),
  ]);

  const scored = query.scored(all, ({ text }) => text).flatMap(([content, score]) => {
    const results = "weight" in content ? [content] : withReplacement(view, content).map(resultOf);
    return results.map((result) => ({ result, score: score * result.weight }));
  });
  const named = retracted.filter(({ item }) => hasId(item!.document, words));
  return [
    ...named,
    ...scored.sort((a, b) => b.score - a.score || b.result.at - a.result.at).map(({ result }) => result),
  ];
}

/** What is current is found by the words of what it replaced, too. */
function withReplacement(view: View, { key, kind }: Document): ViewItem[] {
  const item = kind === "heading" ? undefined : view.find(key);
  return [...new Set([item, item?.replacedBy && view.recallable(key)])].filter((each) => each !== undefined);
}

function resultOf(item: ViewItem): Result {
  const { document, thread } = item;
  return {
    source: sourceLine(nameOf(thread), document, markOf(item)),
    at: Date.parse(document.details.at ?? thread.updatedAt),
    text: labelled(document),
    weight: WEIGHTS.item,
    item,
  };
}

function retractedResult({ item, version }: Retracted): Result {
  const result = { ...resultOf(item), weight: WEIGHTS.retracted };
  if (!version || item.origin === "branch") return result;
  const name = `history of ${version.thread}, version ${version.number} (retracted: no longer in it)`;
  return { ...result, source: sourceLine(name, item.document), at: version.at };
}

function sourceLine(name: string, { section }: Document, mark?: string): string {
  return `${name}${isSectionKey(section) ? `, ${section}` : ""}${mark ? ` (${mark})` : ""}`;
}

function nameOf({ id, status, hasLanded }: ThreadFacts): string {
  const state = hasLanded ? "landed" : status;
  return `${labelOfThread(id)}${state === "active" ? "" : ` [${state}]`}`;
}

/** However well what no longer holds may match, it comes after the items that do. */
function currentFirst(found: readonly Result[]): Result[] {
  const end = found.findLastIndex(({ item }) => item && isLive(item)) + 1;
  const { past = [], rest = [] } = Object.groupBy(
    found.slice(0, end),
    ({ item }) => item && !isLive(item) ? "past" : "rest",
  );
  return [...rest, ...past, ...found.slice(end)];
}
