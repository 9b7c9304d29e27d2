import { joinLines } from "../util/text.ts";
import { conversationFile, readConversation, recordOf } from "./conversation.ts";
import type { Session } from "./session.ts";

const MAX_NOTICES = 5;

/** One line at 80 columns, after what Codex CLI puts before it. Claude Code puts more, and a shorter one would say too little. */
export const RECEIPT_WIDTH = 70;

export function wantsReceipt({ options: { notices }, isAttended, caller }: Session, of: "save" | "recall"): boolean {
  return Boolean(caller.isHooked) && isAttended && (notices === "all" || (notices === "saves" && of === "save"));
}

/** A subagent's hooks show the user nothing, so its line waits for its parent's next hook. */
export function tellUser({ caller, store, records, draft }: Session, line: string): void {
  const parent = caller.subagent ? readConversation(store, caller.session) : undefined;
  if (parent?.attended === "no") return;
  const state = parent ?? draft;
  state.notices = [...state.notices, line].slice(-MAX_NOTICES);
  if (parent) records.write(conversationFile(parent.id), recordOf(parent));
}

/** The waiting lines and then this one, each shown once. */
export function noticesWith(session: Session, last?: string): string | undefined {
  const waiting = session.records.isWritable ? session.draft.notices : [];
  session.draft.notices = [];
  return joinLines(...waiting, last) || undefined;
}

export function noteStatusLine(session: Session): void {
  session.draft.hasStatusLine = true;
}
