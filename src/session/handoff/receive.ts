import { LIFETIME_MS } from "../../store/retention.ts";
import { DAY_MS } from "../../util/time.ts";
import { type Conversation, readConversation } from "../conversation.ts";
import { readEntries } from "../journal/entries.ts";
import { placeKey } from "../place.ts";
import { isRunning } from "../processes.ts";
import type { Session } from "../session.ts";
import { isNotable, measure, type Work, workOn } from "../unsaved.ts";
import { changeListings, readListings } from "./listings.ts";
import type { Unsaved } from "./render.ts";
import { HANDOFF_LIFETIME_MS, trailOf } from "./trail.ts";

/** The unsaved work that a conversation should be told of. */
export interface Handoff {
  /** Oldest first. */
  works: Unsaved[];
  /** The conversations that it comes from. */
  writers: string[];
  /** Those that are listed here, but have nothing to hand over. */
  spent: string[];
}

export const NO_HANDOFF: Handoff = { works: [], writers: [], spent: [] };

/**
 * The unsaved work that ended conversations left at this place, and this one's own once a compaction has hidden that.
 * Looking claims nothing.
 */
export function findHandoff(session: Session): Handoff {
  const { caller, store, state, now } = session;
  if (!session.options.journal || caller.subagent) return NO_HANDOFF;
  const handoff: Handoff = { works: [], writers: [], spent: [] };
  const place = placeKey(state);
  for (const listing of readListings(store).filter((each) => each.place === place && each.writer !== state.id)) {
    const writer = readConversation(store, listing.writer);
    const holder = listing.holder === state.id ? undefined : readConversation(store, listing.holder);
    if ([writer, holder].some((other) => other && isRunning(store, other, now))) continue;
    const work = writer && leftBy(session, writer, listing.thread);
    if (work) handoff.works.push(unsavedOf(session, writer, work));
    handoff[work ? "writers" : "spent"].push(listing.writer);
  }
  handoff.works.sort((a, b) => a.at - b.at);
  const { work } = state;
  if (work.isHidden && work.at && isNotable(work)) handoff.works.push(unsavedOf(session, state, work));
  return handoff;
}

/** Makes the conversation the holder of what it has been given, so that no other gets it while this one runs. */
export function claimHandoff({ records, state, caller }: Session, { writers, spent }: Handoff): void {
  if (!caller.session || !(writers.length || spent.length)) return;
  const place = placeKey(state);
  changeListings(records, (listings) =>
    listings.filter((each) => each.place !== place || !spent.includes(each.writer))
      .map((each) => each.place === place && writers.includes(each.writer) ? { ...each, holder: state.id } : each));
}

function leftBy({ caller, now }: Session, writer: Conversation, thread: string): Work | undefined {
  const work = workOn(writer, thread);
  if (!work || now - work.at > HANDOFF_LIFETIME_MS) return undefined;
  // A killed conversation never measured its last turn.
  if (!isNotable(work)) measure(writer, caller.hostNamed(writer.hostName)?.transcript);
  return isNotable(work) ? work : undefined;
}

function unsavedOf({ store, caller, state, now }: Session, writer: Conversation, work: Work): Unsaved {
  // The work may be weeks old at its start, and a clock that was set back leaves entries in tomorrow's file.
  const from = Math.max((work.periods[0]?.from ?? now) - DAY_MS, now - LIFETIME_MS);
  const journal = [writer.forkOf, writer.id].filter(Boolean)
    .flatMap((id) => readEntries(store, id, Math.min(from, now), now + DAY_MS));
  return {
    trail: trailOf(journal, work, caller.hostNamed(writer.hostName) ?? caller.host),
    at: work.at,
    edited: work.edited,
    tasks: work === writer.work ? writer.tasks : [],
    isOwn: writer.id === state.id,
  };
}
