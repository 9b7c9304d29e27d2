import { relative } from "pathe";
import { MAX_REPLY } from "../memory/limits.ts";
import { type Candidate, type Passage, Query } from "../memory/search.ts";
import { parseSummary, type Summary } from "../memory/summary.ts";
import type { Caller } from "../session/caller.ts";
import { ARCHIVE } from "../session/journal/archive.ts";
import { JOURNAL } from "../session/journal/entries.ts";
import { historyFolder } from "../store/history.ts";
import { localPath } from "../store/local.ts";
import { LIFETIME_MS, localFiles } from "../store/retention.ts";
import { masked } from "../store/secrets.ts";
import { textOf } from "../util/files.ts";
import { conform, parseJson } from "../util/json.ts";
import { Problem } from "../util/problem.ts";
import { dated } from "../util/quantities.ts";
import { listWithin } from "../util/text.ts";
import { inProject } from "../workspace/open.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Found {
  source: string;
  date: string;
  excerpt: string;
}

const MAX_RESULTS = 25;

/** Searches the project's threads, with their notes, and the local history, archive and journal. */
export async function search(caller: Caller, words: string, limit = 8): Promise<Found[]> {
  const query = new Query(words);
  if (!query.terms.length) throw new Problem("There are no words to search for.", "Give a few, such as a name.");
  // Read after the lock is released, so that a search never holds up a hook.
  const workspace = inProject(caller, (workspace) => workspace);
  const since = caller.clock() - LIFETIME_MS;
  const passages = [inThreads, inHistory, inArchive, inJournal].flatMap<Candidate>((find) =>
    find(workspace, query, since)
  );
  return await Promise.all(
    query.rank(passages, Math.min(limit, MAX_RESULTS)).map(async ({ source, at, text }) => ({
      source,
      date: dated(at),
      excerpt: await masked(text),
    })),
  );
}

export function drawFound(found: readonly Found[], limit: number = MAX_REPLY - 50): string {
  const entries = found.map(({ source, date, excerpt }) => `${source} · ${date}\n  ${excerpt}`);
  return listWithin(entries, limit, "\n") || "Nothing found. Try other words, or fewer.";
}

function inThreads({ threads }: Workspace): Passage[] {
  return threads.ids().flatMap((id) => threads.find(id) ?? []).flatMap(({ id, title, status, summary, updatedAt }) => {
    const [source, at] = [`thread ${id}${status === "active" ? "" : ` [${status}]`}`, Date.parse(updatedAt)];
    return [{ source: `${source}, title`, at, text: title, weight: 1 }, ...passagesOf(summary, source, at, 1.5)];
  });
}

function inHistory({ store, project }: Workspace, query: Query, since: number): Passage[] {
  const folder = localPath(store, historyFolder(store, project.id));
  return matchingFiles(folder, query, since).filter(({ path }) => path.endsWith(".md")).flatMap(
    ({ path, at, text }) => {
      const [, thread, number] = /^(.*)\/(\d+)-/.exec(relative(folder, path)) ?? [];
      const summary = parseSummary(text.replace(/^---.*?\n---/s, ""));
      return passagesOf(summary, `history of ${thread}, version ${number} (no longer in it)`, at, 0.7);
    },
  );
}

function inArchive({ store }: Workspace, query: Query, since: number): Passage[] {
  return matchingFiles(localPath(store, ARCHIVE), query, since)
    .flatMap(({ at, text }) =>
      text.split(/\n\s*\n|\n(?=[-*] |\d+\. )/).map((part) => ({
        source: "compaction summary",
        at,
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
  return lines.map((line) => {
    const weight = line.includes('"kind":"prompt"') ? 1 : 0.6;
    const read = (): Passage => {
      const { at, kind, text, result } = conform(parseJson(line), { at: "", kind: "", text: "", result: "" });
      return { source: `journal, ${kind}${result && ` (${result})`}`, at: Date.parse(at), text, weight };
    };
    return { text: line.slice(line.indexOf('"text":"') + 8, -2), weight, read };
  });
}

function passagesOf(summary: Summary, source: string, at: number, weight: number): Passage[] {
  return summary.flatMap(({ section: name, items }) =>
    items.map((item) => ({
      source: /^\w/.test(name) ? `${source}, ${name}` : source,
      at,
      text: item.wording,
      weight,
    }))
  );
}

/** The newest first. */
function matchingFiles(folder: string, query: Query, since: number): { path: string; at: number; text: string }[] {
  return localFiles(folder).filter(({ at }) => at > since).sort((a, b) => b.at - a.at)
    .flatMap(({ path, at }) => {
      const text = textOf(path) ?? "";
      return query.mayMatch(text) ? [{ path, at, text }] : [];
    });
}
