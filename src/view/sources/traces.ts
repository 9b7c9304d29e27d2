import { relative } from "pathe";
import { commitsChanging, linesChangedBy, type Pathspec } from "../../git/history.ts";
import { withoutDetails } from "../../markdown/details.ts";
import { cachedAnswers } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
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

  /** By the trace of each line that the commits of these revisions added or removed, a revision that has the commit. */
  in(revisions: readonly string[]): Map<string, string> {
    const { repo } = this.threads.store;
    const commits = repo && revisions.length ? commitsChanging(repo, this.#files, revisions, this.#since) : [];
    // Only a commit that is new here costs a look at the files' content.
    const name = `traces-${digest(this.threads.pathOf(this.thread))}`;
    const traces = cachedAnswers(
      this.records,
      name,
      "",
      commits.map(({ commit }) => commit),
      (unknown) =>
        linesChangedBy(repo!, this.#files, unknown).map((
          [commit, lines],
        ) => [commit, [...new Set(lines.flatMap(tracesOf))]]),
    );
    return new Map(
      commits.flatMap(({ commit, reachedFrom }) => (traces.get(commit) ?? []).map((trace) => [trace, reachedFrom])),
    );
  }
}

/** Its words, and the time in its details, which is in nothing that another save wrote. */
function tracesOf(line: string): string[] {
  return [traceOfWords(line), ...line.match(/(?<="at":")[^"]+/g) ?? []];
}

export function traceOfWords(line: string): string {
  return digest(withoutDetails(line).replace(/[^\p{L}\p{N}]+/gu, ""));
}
