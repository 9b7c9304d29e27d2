import { relative } from "pathe";
import type { Item } from "../../model/item.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import { labelled, locatedIn } from "../../model/naming.ts";
import { covers, namesFile } from "../../view/by_file.ts";
import { type Candidate, type Passage, Query } from "./query.ts";
import { isLasting, isSectionKey } from "../../markdown/sections.ts";
import { itemsOf, parseSummary } from "../../model/summary.ts";
import { replacementsIn } from "../../model/supersession.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { ARCHIVE, summaryTimeOf } from "../../session/journal/archive.ts";
import { JOURNAL } from "../../session/journal/entries.ts";
import { historyFolder } from "../../store/history.ts";
import { localPath } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { LIFETIME_MS, localFiles } from "../../store/retention.ts";
import { masked } from "../../store/secrets.ts";
import { textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
import { distinctBy } from "../../util/lists.ts";
import { Problem } from "../../util/problem.ts";
import { dated } from "../../util/quantities.ts";
import { excerpt, listWithin } from "../../util/text.ts";
import { fileMeantBy, recordedPaths } from "../../workspace/described_files.ts";
import { inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Found {
  source: string;
  date: string;
  excerpt: string;
}

export interface SearchRequest {
  query?: string;
  /** Only the items about this file. A query that is a path finds them too, before its other matches. */
  path?: string;
  limit?: number;
}

const MAX_RESULTS = 25;
/** The best item is given whole up to this, since search is how an agent gets the rest of one that recall cut. */
const WHOLE = 4_000;

/** Searches the project's threads, with their notes, and the local history, archive and journal. */
export function search(caller: Caller, { query: words = "", path, limit = 8 }: SearchRequest): Found[] {
  const query = new Query(words);
  if (!query.terms.length && !path) {
    throw new Problem("There are no words to search for.", "Give a few, such as a name.");
  }
  // Read after the lock is released, so that a search never holds up a hook.
  const { workspace, active } = inProject(
    caller,
    (workspace, session) => ({ workspace, active: workspace.threadOf(session) }),
  );
  const since = caller.clock() - LIFETIME_MS;
  const most = Math.min(limit, MAX_RESULTS);
  const items = inThreads(workspace, active);
  const file = path
    ? recordedPath(workspace.store, path, caller.cwd)
    : /[./]/.test(words)
    ? fileMeantBy(workspace.store, words, caller.cwd)
    : undefined;
  const isCovered = ({ paths }: Passage): boolean =>
    paths?.some((own) => covers(own, file!) || covers(file!, own)) ?? false;
  const about = file ? items.filter((item) => isCovered(item) || (path && namesFile(item.text, file))).reverse() : [];

  const others = path
    ? []
    : [inHistory, inArchive, inJournal].flatMap<Candidate>((find) => find(workspace, query, since));
  const ranked = query.terms.length ? query.rank(path ? about : [...items, ...others], MAX_RESULTS) : [];
  const found = distinctBy(path ? [...ranked, ...about] : [...about, ...ranked], ({ text }) => text);
  const shown = currentFirst(found).slice(0, most);
  // The prompt that caused the recall is in the journal, and may match better than any item.
  const bestItem = shown.findIndex(({ isItem }) => isItem);
  return (shown.map(({ source, at, text }, i) => ({
    source,
    date: dated(at),
    excerpt: masked(query.excerptOf(text, i === bestItem ? WHOLE : undefined)),
  })));
}

function recordedPath(store: Store, path: string, cwd: string | undefined): string {
  return fileMeantBy(store, path, cwd) ?? recordedPaths(store, [path])[0]!;
}

/** However well what no longer holds may match, it comes after the items that do. */
function currentFirst(found: readonly Passage[]): Passage[] {
  const end = found.findLastIndex(({ isItem, isPast }) => isItem && !isPast) + 1;
  const { past = [], rest = [] } = Object.groupBy(found.slice(0, end), ({ isPast }) => isPast ? "past" : "rest");
  return [...rest, ...past, ...found.slice(end)];
}

export function drawFound(found: readonly Found[], limit: number = MAX_REPLY - 50): string {
  const entries = found.map(({ source, date, excerpt }) => `${source} · ${date}\n  ${excerpt}`);
  return listWithin(entries, limit, "\n") || "Nothing found. Try other words, or fewer.";
}

/** Open threads first: of two with the same words, only the first is found. */
function inThreads(workspace: Workspace, active: Thread): Passage[] {
  const { threads, landing } = workspace;
  const all = threads.ids().sort().flatMap((id) => threads.find(id) ?? []);
  const { open = [], merged = [] } = Object.groupBy(all, ({ mergedInto }) => mergedInto ? "merged" : "open");
  const chain = workspace.chainInForce(active);
  const here = replacementsIn(chain);
  const placeOf = (newer: Item): string | undefined =>
    chain.findLast(({ summary }) => itemsOf(summary).some(({ key }) => key === newer.key))?.id;
  const wordings = new Map(all.flatMap(({ summary }) => itemsOf(summary)).map(({ key, wording }) => [key, wording]));
  const passages = [...open, ...merged].flatMap((thread) => {
    const { id, title, status, updatedAt, mergedInto } = thread;
    const state = landing.has(thread) ? "landed" : status;
    const name = `thread ${id}${state === "active" ? "" : ` [${state}]`}`;
    const own = replacementsIn([thread]);
    const items = locatedIn(thread).map((located): Passage => {
      const { section, details } = located.item;
      const newer = own(located.item) ?? here(located.item);
      const isRetracted = Boolean(mergedInto) && isLasting(section) && !details?.threadOnly && !details?.reason;
      const where = newer && !own(located.item) ? ` in ${placeOf(newer)}` : "";
      const mark = newer
        ? ` (replaced${where} by "${excerpt(newer.wording)}")`
        : isRetracted
        ? ` (no longer in ${mergedInto})`
        : "";
      return {
        source: `${name}${isSectionKey(section) ? `, ${section}` : ""}${mark}`,
        at: Date.parse(details?.at ?? updatedAt),
        text: labelled(located),
        // What is current is found by the words of what it replaced, too.
        alias: details?.supersedes?.map((key) => wordings.get(key)).join(" "),
        weight: 1.5,
        paths: details?.paths,
        isItem: true,
        isPast: Boolean(mark),
      };
    });
    return [{ source: `${name}, title`, at: Date.parse(updatedAt), text: title, weight: 1 }, ...items];
  });
  const unmerged = locatedIn(chain[0]!).filter(({ item }) => item.unmergedFrom).map((located): Passage => ({
    source: `thread ${ROOT}, constraints (not yet merged: from ${excerpt(located.item.unmergedFrom!)})`,
    at: Date.parse(located.item.details?.at ?? chain[0]!.updatedAt),
    text: labelled(located),
    weight: 1.5,
    paths: located.item.details?.paths,
    isItem: true,
    isPast: here(located.item) !== undefined,
  }));
  return [...passages, ...unmerged];
}

function inHistory({ store, project }: Workspace, query: Query, since: number): Passage[] {
  const folder = localPath(store, historyFolder(store, project.id));
  return matchingFiles(folder, query, since).filter(({ path }) => path.endsWith(".md")).flatMap(
    ({ path, at, text }) => {
      const [, thread, number] = /^(.*)\/(\d+)-/.exec(relative(folder, path)) ?? [];
      const summary = parseSummary(text.replace(/^---.*?\n---/s, ""));
      const source = `history of ${thread}, version ${number} (retracted: no longer in it)`;
      return summary.flatMap((part) =>
        part.items.map((item) => ({
          source: isSectionKey(part.section) ? `${source}, ${part.section}` : source,
          at,
          text: labelled({ item, part }),
          weight: 0.7,
          isItem: true,
          isPast: true,
        }))
      );
    },
  );
}

function inArchive({ store }: Workspace, query: Query, since: number): Passage[] {
  return matchingFiles(localPath(store, ARCHIVE), query, since)
    .flatMap(({ path, at, text }) =>
      text.split(/\n\s*\n|\n(?=[-*] |\d+\. )/).map((part) => ({
        source: "compaction summary",
        at: summaryTimeOf(path) ?? at,
        text: part,
        weight: 1,
      }))
    );
}

/** A month has tens of thousands of lines, so only those that are shortlisted are parsed. */
function inJournal({ store }: Workspace, query: Query, since: number): Candidate[] {
  const lines = matchingFiles(localPath(store, JOURNAL), query, since).flatMap(({ text }) =>
    text.split("\n").reverse()
  );
  return lines.filter((line) => !line.includes('"kind":"carried"')).map((line) => {
    const weight = line.includes('"kind":"prompt"') ? 1 : 0.6;
    const read = (): Passage => {
      const { at, kind, text, result } = conform(parseJson(line), { at: "", kind: "", text: "", result: "" });
      return { source: `journal, ${kind}${result && ` (${result})`}`, at: Date.parse(at), text, weight };
    };
    return { text: line.slice(line.indexOf('"text":"') + 8, -2), weight, read };
  });
}

/** The newest first. */
function matchingFiles(folder: string, query: Query, since: number): { path: string; at: number; text: string }[] {
  return localFiles(folder).filter(({ at }) => at > since).sort((a, b) => b.at - a.at)
    .flatMap(({ path, at }) => {
      const text = textOf(path) ?? "";
      return query.mayMatch(text) ? [{ path, at, text }] : [];
    });
}
