import { carriedFrom } from "../../model/carrying.ts";
import { shortId } from "../../model/ids.ts";
import { itemsOf } from "../../model/summary.ts";
import type { Thread } from "../../model/thread.ts";
import { textOfVersion, versionsOf } from "../../store/history.ts";
import type { Records } from "../../store/records.ts";
import type { Threads } from "../../store/threads.ts";
import { traceOfWords, Traces } from "./traces.ts";

/** The version that a merge wrote is among the first few from this long before it ended. */
const MERGE_MS = 5_000;
const VERSIONS_AROUND = 20;

/**
 * The ids of the items that a thread's merge copied. Undefined if it copied all that a merge does.
 *
 * Earlier releases wrote no list, and the one of format 1 left dead ends behind. Those that the parent has never had,
 * by its content, git's history and ours, were not retracted there.
 */
export function carriedBy(records: Records, threads: Threads, thread: Thread): readonly string[] | undefined {
  const { mergedInto, carried, setAt, updatedAt } = thread;
  const deadEnds = mergedInto && !carried ? itemsOf(thread.summary, "dead-ends") : [];
  const parent = deadEnds.length ? threads.find(mergedInto!) : undefined;
  if (!parent) return carried;

  const present = new Set(itemsOf(parent.summary, "dead-ends").map(({ identity }) => identity));
  if (parent.damage || deadEnds.some(({ identity }) => present.has(identity))) return undefined;

  const openings = deadEnds.map(({ source }) => source.split("\n")[0]!);
  const mergedAt = setAt.status ?? updatedAt;
  const inGit = threads.store.repo && new Traces(records, threads, parent.id, mergedAt).in(["HEAD"]);
  if (openings.some((line) => inGit?.has(traceOfWords(line)))) return undefined;

  const { store, project } = threads;
  const written = versionsOf(store, project.id, parent.id).filter(({ at }) => at >= Date.parse(mergedAt) - MERGE_MS);
  const texts = written.slice(0, VERSIONS_AROUND).map((version) => textOfVersion(store, version));
  if (texts.some((text) => openings.some((line) => text.includes(line)))) return undefined;

  return itemsOf(carriedFrom(thread, [])).filter(({ section }) => section !== "dead-ends")
    .map(({ identity }) => shortId(identity));
}
