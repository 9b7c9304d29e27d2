import { headCommit } from "../git/refs.ts";
import type { ThreadFacts } from "../model/thread.ts";
import { readCache } from "../store/cache.ts";
import { knownAuthor } from "../store/known_author.ts";
import type { Budget } from "../util/budget.ts";
import { digest } from "../util/text.ts";
import { NotStored, type Overview } from "../workspace/overview.ts";
import type { Outline } from "./render.ts";

/** An outline, with what a hand-off beside it needs to know. */
export interface Start extends Outline {
  /** The wording of every constraint, for telling whether one that the user said has been saved. */
  rules: string[];
  hasNextSteps: boolean;
}

/** What a start in this thread may show. Throws `NotStored` if that has to be worked out. */
export function storedStart(overview: Overview, thread: ThreadFacts, budget: Budget): Start {
  const { name, stamp } = startCache(overview, thread, budget);
  const start = readCache<Start>(overview.records, name, stamp);
  if (!start) throw new NotStored();
  return start;
}

export function startCache(
  overview: Overview,
  { id }: ThreadFacts,
  { limit }: Budget,
): { name: string; stamp: string } {
  const { dir, stored: { version, watched } } = overview.confirm();
  const { project, store: { here, repo, checkout } } = overview;
  // The watched files cover HEAD, on which staleness depends, unless the work is in another checkout than the memory.
  const head = here && here.top !== repo?.top ? headCommit(here) : "";
  return {
    name: `start-${digest(`${dir} ${checkout} ${id}${overview.taskItems}`)}`,
    stamp: JSON.stringify([
      version,
      watched.map(({ stamp }) => stamp),
      project,
      project.damage?.message,
      head,
      limit,
      knownAuthor(overview.records),
    ]),
  };
}
