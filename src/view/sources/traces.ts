import { relative } from "pathe";
import { commitsBetween, commitsChanging, linesChangedBy, type Pathspec } from "../../git/history.ts";
import { withoutDetails } from "../../markdown/details.ts";
import { cachedAnswers, readCache, writeCache } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
import { stampOf } from "../../store/stamp.ts";
import type { Threads } from "../../store/threads.ts";
import { digest } from "../../util/text.ts";
import { DAY_MS } from "../../util/time.ts";

/** People's clocks differ, and so a commit may be dated before the item that it has. */
const CLOCK_SLACK_MS = 2 * DAY_MS;

/** What git's history shows of the items that one thread's file and notes have had since a time. */
export class Traces {
  readonly #files: Pathspec;
  readonly #since: number;

  constructor(readonly records: Records, readonly threads: Threads, readonly thread: string, since: string) {
    const { store, notes } = threads;
    const patterns = [threads.pathOf(thread), `${notes.dir}/${thread}.*`].map((path) => relative(store.dir, path));
    this.#files = { dir: store.dir, patterns };
    this.#since = Math.max(0, (Date.parse(since) || 0) - CLOCK_SLACK_MS);
  }

  /** The trace of each line that the commits of this tip added or removed. `name` is for whatever has that tip. */
  upTo(name: string, tip: string | undefined): Set<string> {
    const commits = tip ? this.#commitsUpTo(name, tip) : [];
    const traces = this.#tracesBy(commits);
    return new Set(commits.flatMap((commit) => traces.get(commit) ?? []));
  }

  /** By each such trace in these revisions, one that has the commit. */
  in(revisions: readonly string[]): Map<string, string> {
    const found = commitsChanging(this.threads.store.repo!, this.#files, revisions, this.#since) ?? [];
    const traces = this.#tracesBy(found.map(({ commit }) => commit));
    return new Map(
      found.flatMap(({ commit, reachedFrom }) => (traces.get(commit) ?? []).map((trace) => [trace, reachedFrom])),
    );
  }

  /** Git is asked only about the way from the tip that it was last asked about. */
  #commitsUpTo(name: string, tip: string): string[] {
    const repo = this.threads.store.repo!;
    const cache = `commits-${digest(`${this.threads.pathOf(this.thread)} ${name}`)}`;
    // Fetching more history changes what a tip has.
    const stamp = `${this.#since} ${stampOf([`${repo.commonDir}/shallow`])}`;
    const known = readCache<{ tip: string; commits: string[] }>(this.records, cache, stamp);
    if (known?.tip === tip) return known.commits;

    const way = known && commitsBetween(repo, this.#files, [known.tip, tip], this.#since);
    const commits = way
      ? [...known.commits.filter((commit) => !way.lost.includes(commit)), ...way.gained]
      : commitsChanging(repo, this.#files, [tip], this.#since)?.map(({ commit }) => commit);
    if (commits) writeCache(this.records, cache, stamp, { tip, commits });
    return commits ?? [];
  }

  /** Only a commit that is new here costs a look at the files' content. */
  #tracesBy(commits: readonly string[]): ReadonlyMap<string, string[]> {
    const read = (unknown: string[]): [string, string[]][] =>
      linesChangedBy(this.threads.store.repo!, this.#files, unknown)
        .map(([commit, lines]) => [commit, [...new Set(lines.flatMap(tracesOf))]]);
    return cachedAnswers(this.records, `traces-${digest(this.threads.pathOf(this.thread))}`, "", commits, read);
  }
}

function tracesOf(line: string): string[] {
  return [traceOfWords(line), traceOfSave(line)];
}

/** What no other save wrote: the time in a line's details or, where they give only a day, that and its words. */
export function traceOfSave(line: string): string {
  const at = /(?<="at":")[^"]+/.exec(line)?.[0] ?? "";
  return at.includes("T") ? at : at + traceOfWords(line);
}

export function traceOfWords(line: string): string {
  return digest(withoutDetails(line).replace(/[^\p{L}\p{N}]+/gu, ""));
}
