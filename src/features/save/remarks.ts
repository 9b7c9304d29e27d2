import { resemblance, termSet } from "../../language/resemblance.ts";
import { isLasting } from "../../markdown/sections.ts";
import { type Document, labelled, wordingIn } from "../../model/document.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import { countItems, itemsNotIn } from "../../model/summary_edits.ts";
import type { Thread } from "../../model/thread.ts";
import { mayReplace, type View, type ViewItem } from "../../model/view.ts";
import type { Session } from "../../session/session.ts";
import { distinctBy } from "../../util/lists.ts";
import { excerpt, joinLines, listWithin, plural } from "../../util/text.ts";
import { dayOf } from "../../util/time.ts";
import { similarTo } from "../../view/similar.ts";
import { Index } from "../../view/segment.ts";
import type { GivenPaths } from "../../workspace/given_paths.ts";
import { quotable, quotedItems, tellOfLoss } from "../revise/revision.ts";
import type { SaveRequest } from "./request.ts";

export const UNDO = "tm:undo";

const MAX_LOOKALIKES = 3;
const CLOSE = 0.5;
/** More new items than this are an import, and comparing each with all the rest would only be slow. */
const MAX_COMPARED = 20;

export function savedLine(before: Thread, after: Thread): string {
  const added = countItems(itemsNotIn(after.summary, before.summary));
  const removed = countItems(itemsNotIn(before.summary, after.summary));
  const counts = [added && `${plural(added, "item")} added`, removed && `${plural(removed, "item")} removed`];
  const detail = counts.filter(Boolean).join(", ");
  return `Saved to ${after.id}${detail && `: ${detail}`}.`;
}

/** Names the given paths that will recall nothing. */
export function pathsRemark(given: readonly string[], paths: GivenPaths): string {
  const listed = (some: readonly string[]): string => listWithin(some.map((path) => excerpt(path)), 300);
  const dropped = given.slice(0, -MAX_PATHS);
  const unmatched = paths.unmatched(given.slice(-MAX_PATHS));
  return joinLines(
    dropped.length && `Only ${MAX_PATHS} paths are kept, so use a folder or a glob. Dropped: ${listed(dropped)}`,
    unmatched.length && `No file matches: ${listed(unmatched)}`,
  );
}

/** Names what has stopped holding because it is replaced, and what holds again because its replacement is gone. */
export function supersessionRemark(session: Session, before: View, after: View): string {
  const replacedIn = ({ items }: View): ViewItem[] => items.filter(({ state }) => state === "superseded");
  const wasReplaced = new Set(replacedIn(before).map(({ document }) => document.key));
  const byKey = (items: ViewItem[]): ViewItem[] => distinctBy(items, ({ document }) => document.key);
  const superseded = byKey(replacedIn(after).filter(({ document }) => !wasReplaced.has(document.key)));
  const revived = byKey(
    after.holding.filter(({ document }) => wasReplaced.has(document.key) && before.hasEnded(document.key)),
  );
  session.delivered.drop(superseded.map(({ document }) => document.key));
  if (superseded.length) tellOfLoss(session, "superseded", superseded.map(quotable), UNDO);
  return joinLines(
    superseded.length && `Superseded:\n${quotedItems(superseded.map(quotable), 1_000)}`,
    revived.length && `No longer superseded:\n${quotedItems(revived.map(quotable), 500)}`,
  );
}

export function pastRemark({ until }: SaveRequest, now: number): string {
  return until && until < dayOf(now)
    ? `Its last day, ${until}, is past (today is ${dayOf(now)}), so it doesn't hold.`
    : "";
}

/** `index` has the items from before the save. */
export function lookalikeRemark(added: readonly ViewItem[], view: View, index: Index<Document>): string {
  const fresh = added.filter(({ document }) => isLasting(document.section));
  if (!fresh.length || fresh.length > MAX_COMPARED) return "";
  const keys = new Set(fresh.map(({ document }) => document.key));
  const wanted = fresh.map(({ document }) => termSet(wordingIn(document)));
  const isCandidate = (number: number): boolean => {
    const { section, key } = index.at(number);
    const isReplaceable = (other: ViewItem): boolean =>
      other.state === "holds" && fresh.some(({ source }) => mayReplace(source.kind, other));
    return isLasting(section) && !keys.has(key) && view.withKey(key).some(isReplaceable);
  };
  const neighbours = wanted.flatMap((terms) => similarTo(index, terms, isCandidate));
  const close = distinctBy(neighbours.map((number) => index.at(number)), ({ key }) => key)
    .map((document) => {
      const terms = termSet(wordingIn(document));
      return { document, score: Math.max(...wanted.map((each) => resemblance(each, terms))) };
    })
    .filter(({ score }) => score >= CLOSE).sort((a, b) => b.score - a.score).slice(0, MAX_LOOKALIKES)
    .map(({ document }) => `- ${document.id} "${excerpt(labelled(document), 200)}"`);
  return close.length
    ? joinLines("Similar. Does it supersede one? If so, save it again with `supersedes`:", ...close)
    : "";
}
