import { joinParagraphs } from "../../util/text.ts";
import type { Session } from "../session.ts";
import type { Handoff } from "./handoff.ts";
import { markReceived } from "./listings.ts";

export const MAX_CARRIED = 50;

const MOST_FILES = 100;

/** A hand-off has come with some conversations' words, and the items for their task. */
export function offerWords(session: Session, { offered: conversations, taskItems, works }: Handoff): void {
  const { id, carries, offered, offeredFiles } = session.draft;
  const fresh = conversations.filter((other) => other !== id && !carries.includes(other));
  if (!fresh.length) return;
  session.draft.offeredItems = taskItems;
  session.draft.offeredFiles = [...new Set([...offeredFiles, ...works.flatMap(({ edited }) => edited)])].slice(
    -MOST_FILES,
  );
  session.draft.offered = [...new Set([...offered, ...fresh])].slice(-MAX_CARRIED);
}

export function carryOn(session: Session): void {
  const { draft: state } = session;
  state.carries = [...state.carries, ...state.offered].slice(-MAX_CARRIED);
  state.taskItems = joinParagraphs(state.offeredItems, state.taskItems);
  state.areWordsOwed = true;
  endOffer(session);
}

export function declineWords(session: Session): void {
  const { id, offered } = session.draft;
  markReceived(session.records, id, { isUnrelated: true }, ({ writer }) => offered.includes(writer));
  endOffer(session);
}

function endOffer({ draft: state }: Session): void {
  state.offered = [];
  state.offeredFiles = [];
  state.offeredItems = "";
}

export function markWordsDelivered(session: Session): void {
  session.draft.areWordsOwed = false;
}
