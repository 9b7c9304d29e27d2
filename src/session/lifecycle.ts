// A conversation's starts, compactions and end.
import { type Arrival, type Conversation, isEcho, isJustAfter, lineageOf } from "./conversation.ts";
import { removeListings } from "./handoff/listings.ts";
import { MAX_CARRIED } from "./handoff/offers.ts";
import { hasEntriesOn } from "./journal/entries.ts";
import { markAlive } from "./life.ts";
import { NEW_METER } from "./meter.ts";
import { afterCompaction } from "./reminders.ts";
import { followRewinds, noteRewinds } from "./rewinds.ts";
import type { Session } from "./session.ts";
import { look, type Sighting } from "./watch.ts";

export type StartCause = "startup" | "resume" | "fork" | "clear" | "compact";

/**
 * Says whether this is a new start, another `part` of the one just reported, or that one again from the other set of
 * hooks. The parts run at once, so any may come first.
 */
export function noteStart(session: Session, cause: StartCause, part = 1): "new" | "part" | "echo" {
  const { draft: state } = session;
  const start = { source: cause, parts: [part], ...arrivalOf(session) };
  if (state.start.source === cause && isEcho(state.start, start)) return "echo";
  const { source, parts } = state.start;
  if (source === cause && isJustAfter(state.start, session.now) && parts.length && !parts.includes(part)) {
    parts.push(part);
    return "part";
  }
  state.start = start;
  markAlive(session);
  state.awaitsFirstPrompt = cause === "startup" || cause === "clear";
  // A resumed conversation still has all that it was given in its history.
  if (cause !== "resume") session.emptyDelivered();
  // Now, so that the conversation which this process ran before no longer counts as running.
  session.noteProcess();
  return "new";
}

/** History that we never measured isn't counted as unsaved; a fork has its original's count. */
export function adoptHistory(session: Session, size: number | undefined, original?: Conversation): void {
  const { draft: state } = session;
  // That history shows its own work, and its tasks ended with its process.
  state.work = { ...state.work, isHidden: false, listedAt: "" };
  if (original) state.carries = lineageOf(original).slice(-MAX_CARRIED);
  state.tasks = [];
  if (state.meter.mark.kind) return;
  const known = size || session.caller.host.transcript?.latest(state.transcript).answer?.size || 0;
  state.meter = { size: known, answer: "", mark: { ...NEW_METER.mark, kind: known ? "settled" : "next" } };
  if (original?.work.thread !== state.work.thread) return;
  state.work = { ...original.work, listedAt: "", isHidden: false };
  state.forkOf = original.id;
  removeListings(session.records, ({ writer, thread }) => writer === original.id && thread === original.work.thread);
}

export function markEnded(session: Session): void {
  session.draft.hasEnded = true;
  session.draft.endedAt = session.now;
  followRewinds(session);
  // A prompt that came while the lock was busy is only in the journal.
  session.draft.hasWords ||= hasEntriesOn(session.store, session.draft.id, session.now);
}

/** False if the other set of hooks has just supplied the brief. */
export function claimBrief(session: Session): boolean {
  if (isEcho(session.draft.brief, arrivalOf(session))) return false;
  session.draft.brief = arrivalOf(session);
  return true;
}

/** Looks for a compaction that only the transcript shows. `offset` is a place there that is before it. */
export function lookForCompaction(
  session: Session,
  { isAtPrompt }: { isAtPrompt: boolean },
): Sighting & { offset: number; isCut?: boolean; said: string[] } {
  const { draft: state } = session;
  const reader = session.caller.host.transcript;
  const { offset } = state.watch;
  const seen = reader?.changesAfter?.(state.transcript, offset) ?? { offset };
  const size = isAtPrompt ? reader?.latest(state.transcript).answer?.prompt ?? 0 : 0;
  const [watch, sighting] = look(state.watch, seen, size >= (state.window.compactsAt || Infinity));
  state.watch = watch;
  return { ...sighting, offset, isCut: seen.isCut && seen.summary === undefined, said: seen.said ?? [] };
}

/** For a store that hears of none of the conversation's starts. `lead` begins whatever it has delivered. */
export function forgetIfLost(session: Session, lead: string): void {
  const { transcript, watch } = session.draft;
  const reader = session.caller.host.transcript;
  const offset = reader?.latest(transcript).offset || 1;
  // Calls that run together are on record only once all have ended.
  if (!reader || offset === watch.offset) return;
  const isLost = reader.stillHas
    ? !reader.stillHas(transcript, lead)
    : watch.offset > 0 && reader.wasCompactedAfter(transcript, watch.offset);
  if (isLost) session.emptyDelivered();
  watch.offset = offset;
}

/** The agent's history was cut back, so it may have lost anything that it was given. */
export function noteCut(session: Session): void {
  noteRewinds(session, session.draft);
  session.emptyDelivered();
  session.draft.areWordsOwed ||= session.draft.carries.length > 0;
}

/** `before` is a place in the transcript, if the compaction was found only afterwards. */
export function noteCompaction(session: Session, before?: number): void {
  const { draft: state } = session;
  const { offset } = session.measure();
  state.meter.mark = { ...NEW_METER.mark, kind: "compaction", offset: before ?? offset };
  state.reminders = afterCompaction(state.reminders);
  state.work.isHidden = true;
  state.areWordsOwed = true;
}

function arrivalOf({ now, caller }: Session): Arrival {
  return { at: now, byPlugin: caller.isPlugin ?? false };
}
