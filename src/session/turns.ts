// What a turn counts towards: unsaved work, and the reminders to save it.
import { type HandoffListing, markReceived } from "./handoff/listings.ts";
import type { WindowReport } from "./host_traits.ts";
import { markAlive } from "./life.ts";
import { NEW_METER } from "./meter.ts";
import { placeKey } from "./place.ts";
import { afterPrompt, type AtStop, atStop } from "./reminders.ts";
import type { Session } from "./session.ts";
import { freshWork, withEdit } from "./work.ts";

const PROMPTS_PER_RULE = 5;
const PROMPTS_BEFORE_COMMIT = 3;

export function beginTurn(session: Session, turn: string | undefined, { isTyped = false }): void {
  markAlive(session);
  const isRepeat = turn !== undefined && turn === session.draft.reminders.turn;
  if (!isRepeat) session.draft.quietFor = Math.max(0, session.draft.quietFor - 1);
  if (!isRepeat && isTyped) session.draft.atCommit.prompts++;
  session.draft.reminders = afterPrompt(session.draft.reminders, turn);
  session.draft.lastStop.isOutdated = true;
  // Any that is still waiting was refused.
  session.draft.delegated = [];
}

/** False if it was asked within the last five prompts. */
export function claimRuleReminder(session: Session): boolean {
  if (session.draft.quietFor) return false;
  session.draft.quietFor = PROMPTS_PER_RULE;
  return session.records.isWritable;
}

/** True once, in a conversation that has had a few prompts and no save. */
export function claimCommitReminder(session: Session): boolean {
  const { atCommit, saves } = session.draft;
  if (atCommit.isSpent || saves || atCommit.prompts < PROMPTS_BEFORE_COMMIT) return false;
  atCommit.isSpent = true;
  return session.records.isWritable;
}

export function noteEdit(session: Session, path: string): void {
  session.draft.work = withEdit(session.draft.work, path);
}

/**
 * Restarts a thread's count of unsaved work, and ends the work in any hand-off that this conversation was given for it.
 * A save that was only to a private memory has no thread.
 */
export function noteSave(session: Session, thread: string | undefined): void {
  const { draft: state } = session;
  state.atCommit.isSpent = true;
  if (!thread) return;
  const isActive = state.work.thread === thread;
  state.saves++;
  state.parked = state.parked.filter((each) => each.thread !== thread);
  const isMeant = (listing: HandoffListing): boolean =>
    listing.thread === thread || (isActive && listing.place === placeKey(state));
  markReceived(session.records, state.id, { isSaved: true }, isMeant);
  if (!isActive) return;
  const { answer, offset } = session.measure();
  state.work = freshWork(thread, session.now);
  // The answer that made the saving call may not be on record yet.
  if (answer && state.meter.mark.kind === "settled") {
    state.meter.mark = { kind: "save", offset, call: session.caller.call ?? "" };
  }
  if (!session.caller.host.transcript) state.meter.mark = { ...NEW_METER.mark, kind: "next" };
}

/** Measures the turn, and says which reminder is due, if any. */
export function endTurn(
  session: Session,
  turn: Pick<AtStop, "turn" | "isContinuation" | "isOpen">,
): "interval" | "last" | undefined {
  const { draft: state } = session;
  const { answer } = session.measure();
  state.lastStop = { answer: answer?.id ?? "", isOutdated: false };
  if (!answer || !session.isAttended) return undefined;
  const { tokens: unsaved, edited, remindedAt } = state.work;
  const facts = {
    ...turn,
    size: answer.size,
    window: session.window,
    unsaved,
    hasEdits: edited.length > 0,
    remindedAt,
  };
  const [reminders, kind] = atStop(state.reminders, facts, session.options);
  state.reminders = reminders;
  if (!kind) return undefined;
  state.work.remindedAt = unsaved;
  state.lastStop.isOutdated = session.options.reminders === "nudge";
  // A reminder whose state can't be stored would come again at every turn's end.
  return session.close() ? kind : undefined;
}

export function learnWindow(session: Session, { model, compactsAt, inferred }: Partial<WindowReport>): void {
  const { window } = session.draft;
  window.model = model || window.model;
  window.compactsAt = compactsAt || window.compactsAt;
  window.inferred = inferred || window.inferred;
}
