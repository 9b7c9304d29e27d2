import { joinParagraphs } from "../../util/text.ts";
import type { Session } from "../session.ts";
import { markReceived } from "./listings.ts";

export const MAX_CARRIED = 50;

/** A hand-off has come with these conversations' words, and the items for their task. */
export function offerWords(session: Session, conversations: readonly string[], taskItems: string): void {
  const { id, carries, offered } = session.draft;
  const fresh = conversations.filter((other) => other !== id && !carries.includes(other));
  if (fresh.length) session.draft.offeredItems = taskItems;
  session.draft.offered = [...new Set([...offered, ...fresh])].slice(-MAX_CARRIED);
}

export function carryOn(session: Session): void {
  const { draft: state } = session;
  state.carries = [...state.carries, ...state.offered].slice(-MAX_CARRIED);
  state.offered = [];
  state.taskItems = joinParagraphs(state.offeredItems, state.taskItems);
  state.offeredItems = "";
  state.areWordsOwed = true;
}

export function declineWords(session: Session): void {
  const { id, offered } = session.draft;
  markReceived(session.records, id, { isUnrelated: true }, ({ writer }) => offered.includes(writer));
  session.draft.offered = [];
  session.draft.offeredItems = "";
}

export function markWordsDelivered(session: Session): void {
  session.draft.areWordsOwed = false;
}
