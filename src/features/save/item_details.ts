import { type Details, detailsComment } from "../../markdown/details.ts";
import { type Item, withDetails } from "../../model/item.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import type { Located } from "../../model/naming.ts";
import { replacedBy } from "./edit.ts";
import { isLasting } from "../../markdown/sections.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { mapItems } from "../../model/summary_edits.ts";
import { type ReplacementOf, timeOf } from "../../model/supersession.ts";
import type { Thread } from "../../model/thread.ts";
import { Problem } from "../../util/problem.ts";
import { isoTime } from "../../util/time.ts";
import { type Fingerprinter, newerFingerprint } from "../../workspace/described_files.ts";
import type { Writer } from "../../workspace/writer.ts";
import { detailsNow, stampNew } from "../revise/revision.ts";
import type { SaveRequest } from "./save.ts";

/** All that one save knows which bears on its items' details. */
export interface SaveFacts {
  writer: Writer;
  thread: Thread;
  request: SaveRequest;
  /** The save's own content. */
  written: Summary;
  superseded: readonly Located[];
  /** As things stood before the save. */
  replacementOf: ReplacementOf;
  /** The paths that it gives, and the files edited since the last save. */
  given?: readonly string[];
  edited: readonly string[];
  fingerprintsOf: Fingerprinter;
}

/** With more edited files than this, an item is unlikely to be about them all. */
const MOST_EDITED = 10;

/** The summary with details on the save's new lasting items, and what the save states put on those that it repeats. */
export function withItemDetails(facts: SaveFacts, summary: Summary): Summary {
  const { writer, thread, request, written, superseded, replacementOf, given, edited } = facts;
  const stamped = stampNew(thread.summary, summary, (item) => {
    // A rule with no path holds everywhere.
    const paths = item.section === "constraints" || edited.length > MOST_EDITED ? [] : edited;
    return { ...detailsNow(writer, thread), ...pathDetails(facts, given ?? paths) };
  });
  if (!written.length) return given?.length && !request.remove?.length ? vouchedFor(facts, stamped, given) : stamped;

  const old = new Set(itemsOf(thread.summary).map(({ key }) => key));
  const named = new Set(itemsOf(written).map(({ key }) => key));
  const isOwn = (item: Item): boolean => isLasting(item.section) && item.kind !== "aside" && named.has(item.key);
  // A rewrite repeats everything, and what it states is meant for what is new in it.
  const isMeant = (item: Item): boolean => isOwn(item) && (!replacedBy(request).length || !old.has(item.key));
  if ((superseded.length || request.threadOnly) && !itemsOf(stamped).some(isMeant)) {
    throw new Problem(
      "Only a decision, a constraint or a dead end can supersede or be thread-only. Nothing was saved.",
      "Give its text, and one of those as `section`.",
    );
  }
  return mapItems(stamped, (item) => {
    if (!isMeant(item)) return item;
    const details = { ...item.details, ...given && pathDetails(facts, given, item.details) };
    if (request.threadOnly !== undefined) details.threadOnly = request.threadOnly;
    const targets = superseded.map((found) => found.item).filter(({ key }) => !details.supersedes?.includes(key));
    details.supersedes = [...new Set([...details.supersedes ?? [], ...targets.map(({ key }) => key)])];
    // It must be later than whatever it overrides, whoever's clock was wrong.
    const overridden = [...targets, ...replacementOf(item) ? [replacementOf(item)!] : []];
    const isRevived = overridden.length || superseded.some((found) => timeOf(found.item) > timeOf(item));
    if (isRevived) {
      const times = [...overridden, ...superseded.map((found) => found.item)].map((other) =>
        Date.parse(timeOf(other)) + 1 || 0
      );
      Object.assign(details, { ...detailsNow(writer, thread), at: isoTime(Math.max(writer.now, ...times)) });
    }
    return detailsComment(details) === detailsComment(item.details ?? {}) ? item : withDetails(item, details);
  });
}

function pathDetails({ fingerprintsOf }: SaveFacts, all: readonly string[], old: Details = {}): Details {
  const paths = all.slice(-MAX_PATHS);
  const now = fingerprintsOf(paths);
  const was = paths.map((path) => newerFingerprint(old.was?.[old.paths?.indexOf(path) ?? -1], now.get(path)) ?? "");
  return { paths, was };
}

/** A save of paths alone says that what the thread has about those files is true of them as they are now. */
function vouchedFor({ fingerprintsOf }: SaveFacts, summary: Summary, paths: readonly string[]): Summary {
  const now = fingerprintsOf(paths);
  return mapItems(summary, (item) => {
    const { paths: own = [], was: old = [] } = item.details ?? {};
    if (!own.some((path) => paths.includes(path))) return item;
    const was = own.map((path, i) => (paths.includes(path) ? newerFingerprint(old[i], now.get(path)) : old[i]) ?? "");
    return withDetails(item, { ...item.details, was });
  });
}
