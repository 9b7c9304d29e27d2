import { itemsOf } from "../memory/summary.ts";
import { type Conversation, placeOf, readConversation } from "../session/conversation.ts";
import { changeListings, type Listing, readListings } from "../session/handoff/listings.ts";
import { renderHandoff, type Unsaved } from "../session/handoff/render.ts";
import { isRunning } from "../session/processes.ts";
import { isNotable, measure, workOn } from "../session/unsaved.ts";
import { writeCache } from "../store/local.ts";
import type { Scope } from "../workspace/workspace.ts";

const LIFETIME_MS = 7 * 24 * 3_600_000;

/**
 * The hand-off for this place: the unsaved work of conversations that have ended, which this one then holds, and its
 * own once a compaction has hidden that. Empty if there is none.
 */
export function takeHandoff(scope: Scope): string {
  const { conversation, caller, store, active, options } = scope;
  if (!options.journal || caller.agent) return "";
  const { id, work } = conversation;
  const place = placeOf(conversation);
  const works: Unsaved[] = [];
  const holders = new Map<string, string | undefined>();
  for (const listing of readListings(store).filter((each) => each.place === place && each.writer !== id)) {
    const writer = readConversation(store, listing.writer);
    const holder = listing.holder === id ? undefined : readConversation(store, listing.holder);
    if ([writer, holder].some((other) => other && isRunning(store, other))) continue;
    const left = writer && leftBy(scope, writer, listing);
    if (left) works.push(left);
    holders.set(listing.writer, left && id);
  }
  if (holders.size && caller.session && scope.isLocked) {
    const settle = (listing: Listing): Listing[] => {
      if (listing.place !== place || !holders.has(listing.writer)) return [listing];
      return holders.get(listing.writer) ? [{ ...listing, holder: id }] : [];
    };
    writeCache(() => changeListings(store, (listings) => listings.flatMap(settle)));
  }
  works.sort((a, b) => a.trail.at - b.trail.at);
  if (work.isHidden && work.trail.at && isNotable(work)) works.push({ ...work, isOwn: true });
  const nextStepAt = itemsOf(active.summary, "next-steps").length ? Date.parse(active.updatedAt) || 0 : undefined;
  return works.length ? renderHandoff(works, nextStepAt) : "";
}

function leftBy({ caller }: Scope, writer: Conversation, { thread }: Listing): Unsaved | undefined {
  const work = workOn(writer, thread);
  if (!work || Date.now() - work.trail.at > LIFETIME_MS) return undefined;
  // A killed conversation never measured its last turn.
  if (!isNotable(work)) measure(writer, caller.gauge);
  return isNotable(work) ? { ...work, isOwn: false } : undefined;
}
