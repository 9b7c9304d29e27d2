import { leaveBranch } from "./handoff/finished.ts";
import { moveReceived } from "./handoff/listings.ts";
import { journal } from "./journal/record.ts";
import { type Place, placeKey, threadKey } from "./place.ts";
import type { Session } from "./session.ts";
import { parkWork } from "./unsaved.ts";

/** What was done up to now stays with the thread that it was done on, unless it is carried along. */
export function moveTo(session: Session, place: Place, { carriesWork = false } = {}): void {
  const { draft: state } = session;
  const from = placeKey(state);
  const isSameWork = state.work.thread === threadKey(place) && state.checkout === place.checkout;
  if (isSameWork && state.branch && state.branch !== place.branch) leaveBranch(session, state.branch);
  Object.assign(state, place);
  if (carriesWork) {
    if (state.hasWords) journal(session, [{ kind: "carried", text: threadKey(place) }]);
    state.work.thread = threadKey(place);
  }
  if (state.work.thread !== threadKey(place)) {
    if (state.work.thread) session.measure();
    parkWork(state, threadKey(place), session.now);
  } else if (from !== placeKey(place)) moveReceived(session.records, state.id, from, placeKey(place));
}
