import { despite } from "../../context/outdated/mentions.ts";
import { outdatedAmong, PATIENCE } from "../../context/outdated/outdated.ts";
import { type Details, detailsComment } from "../../markdown/details.ts";
import { isLasting } from "../../markdown/sections.ts";
import { wordingIn } from "../../model/document.ts";
import { isId } from "../../model/ids.ts";
import { type Item, withDetails } from "../../model/item.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { mapItems } from "../../model/summary_edits.ts";
import { supersedingDetails, timeAfter, timeOf } from "../../model/supersession.ts";
import type { Thread } from "../../model/thread.ts";
import type { View, ViewItem } from "../../model/view.ts";
import { Problem } from "../../util/problem.ts";
import { type Fingerprinter, newerFingerprint } from "../../workspace/described_files.ts";
import type { Writer } from "../../workspace/writer.ts";
import { detailsNow, stampNew } from "../revise/revision.ts";
import { replacedBy } from "./edit.ts";
import type { NamesOf } from "./mentioned.ts";
import type { CheckedRequest } from "./request.ts";

/** All that one save knows which bears on its items' details. */
export interface SaveFacts {
  writer: Writer;
  thread: Thread;
  request: CheckedRequest;
  superseded: readonly ViewItem[];
  /** As things stood before the save. */
  view: View;
  /** The paths that it gives, and the files edited since the last save. */
  given?: readonly string[];
  edited: readonly string[];
  fingerprintsOf: Fingerprinter;
  namesOf: NamesOf;
}

/** With more edited files than this, an item is unlikely to be about them all. */
const MOST_EDITED = 10;

/** The summary with details on the save's new lasting items, and what the save states put on those that it repeats. */
export function withItemDetails(facts: SaveFacts, summary: Summary): Summary {
  const { writer, thread, request, superseded, given, edited } = facts;
  const { written, findBy, until, check } = request;
  const stamped = stampNew(thread.summary, summary, (item) => {
    // A rule with no path holds everywhere.
    const paths = item.section === "constraints" || edited.length > MOST_EDITED ? [] : edited;
    return { ...detailsNow(writer, thread), ...pathDetails(facts, given ?? paths), names: facts.namesOf(item) };
  });
  if (!written.length) return given?.length && !request.remove.length ? vouchedFor(facts, stamped, given) : stamped;

  const old = new Set(itemsOf(thread.summary).map(({ key }) => key));
  const named = new Set(itemsOf(written).map(({ key }) => key));
  // A rewrite repeats everything, and what it states is meant for what is new in it.
  const isMeant = (item: Item): boolean =>
    item.kind !== "aside" && named.has(item.key) && (!replacedBy(request).length || !old.has(item.key));
  // One of `memory_save`'s items says outright what it is.
  const hasDetails = (item: Item): boolean => isLasting(item.section) || request.item !== undefined;
  const meant = itemsOf(written).filter(isMeant);
  const isLastingItem = ({ section }: Item): boolean => isLasting(section);
  if ((superseded.length && !meant.some(isLastingItem)) || (request.threadOnly && !meant.some(hasDetails))) {
    throw new Problem(
      "Only a decision, a constraint or a dead end can supersede or be thread-only. Nothing was saved.",
      request.item ? "Save it as one of those." : "Give its text, and one of those as `section`.",
    );
  }
  // What an included memory says may not be for everyone who can read this one.
  const quotable = superseded.filter(({ origin }) => origin !== "included").map(({ document }) => wordingIn(document));
  return mapItems(stamped, (item) => {
    if (!isMeant(item)) return item;
    const details = { ...old.has(item.key) ? confirmed(facts, item) : item.details };
    if (hasDetails(item)) {
      Object.assign(details, given && pathDetails(facts, given, item.details));
      Object.assign(details, supersedingDetails(facts.view.all, superseded, details), revival(facts, item));
    }
    if (request.threadOnly !== undefined && isLasting(item.section)) details.threadOnly = request.threadOnly;
    // The first release copies it to the parent in a merge, where it must still say whose it is.
    if (request.threadOnly && details.threadOnly && isId(thread.id)) details.thread ??= thread.id;
    Object.assign(details, findBy && { findBy }, until && { until }, check && { check });
    if (detailsComment(details) === detailsComment(item.details ?? {})) return item;
    return withDetails(item, details, hasDetails(item) ? quotable : []);
  });
}

/** Saving an outdated item again says that it still holds. */
function confirmed({ writer, view }: SaveFacts, { key, details = {} }: Item): Details {
  const [gone] = outdatedAmong(writer.workspace.records, view.withKey(key), PATIENCE.locked).values();
  return gone ? despite(details, gone) : details;
}

/** An item that overrides another, or its own end, must be later than that, whoever's clock was wrong. */
function revival({ writer, thread, view, superseded }: SaveFacts, { key, details = {} }: Item): Details {
  const ended = view.hasEnded(key) ? view.find(key) : undefined;
  const isNew = (target: ViewItem): boolean =>
    !details.supersedes?.includes(target.document.releasedKey ?? target.document.key) ||
    timeOf(target) > (details.at ?? "");
  if (!ended && !superseded.some(isNew)) return {};
  const others = [...superseded, ...ended?.replacedBy ? [ended.replacedBy] : []];
  return {
    at: timeAfter(others, writer.now, { isStrictly: ended?.replacedBy !== undefined }),
    // Whoever brings an item back has decided that, though the file says that another first wrote it.
    author: ended && writer.author !== (details.author ?? thread.author)
      ? writer.author
      : details.author ?? detailsNow(writer, thread).author,
    // Without this, it could pass for a merge's copy of what has been retracted.
    thread: ended && isId(thread.id) ? thread.id : undefined,
    until: undefined,
  };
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
