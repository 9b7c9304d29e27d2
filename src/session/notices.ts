import { joinLines } from "../util/text.ts";
import type { Session } from "./session.ts";

const MAX_NOTICES = 5;

/** One line at 80 columns, after what Codex CLI puts before it. Claude Code puts more, and a shorter one would say too little. */
export const RECEIPT_WIDTH = 70;

export function wantsReceipt({ options: { notices }, isAttended, caller }: Session, of: "save" | "recall"): boolean {
  return Boolean(caller.isHooked) && isAttended && (notices === "all" || (notices === "saves" && of === "save"));
}

export function tellUser(session: Session, line: string): void {
  session.draft.notices = [...session.draft.notices, line].slice(-MAX_NOTICES);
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
