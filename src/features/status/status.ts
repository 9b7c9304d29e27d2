import type { Status, ThreadFacts } from "../../model/thread.ts";
import type { Conversation } from "../../session/conversation.ts";
import type { WindowReport } from "../../session/host_traits.ts";
import { percentFull } from "../../session/meter.ts";
import { noteStatusLine } from "../../session/notices.ts";
import type { Session } from "../../session/session.ts";
import { learnWindow } from "../../session/turns.ts";
import { measure } from "../../session/unsaved.ts";
import { isNotable } from "../../session/work.ts";

/** What the host says of the conversation at this moment. Anything may be unknown. */
export interface Usage {
  prompt?: number;
  size?: number;
  /** What it says of its window, given what is known so far. */
  window(known: WindowReport): Partial<WindowReport>;
  /** Whether this is the status line command asking. */
  isCommand?: boolean;
}

export interface ConversationStatus {
  thread: string;
  status: Status | "damaged";
  branch?: string;
  /** Null while there is no summary. */
  savedAt: string | null;
  unsaved: number;
  isNotable: boolean;
  isOverdue: boolean;
  saves: number;
  isDrawnByCommand: boolean;
  percent?: number;
  /** How many items have been recalled since the context was last emptied. */
  recalled: number;
}

/** Where a conversation stands in its thread. It learns the real window from `usage`, and keeps nothing else of it. */
export function statusOf(session: Session, active: ThreadFacts, usage: Usage): ConversationStatus {
  const { state, options, store, caller } = session;
  const { prompt = 0, size = 0 } = usage;
  learnWindow(session, usage.window(state.window));
  if (usage.isCommand) noteStatusLine(session);
  const measured: Conversation = { ...state, work: { ...state.work }, window: { ...state.window } };
  measure(measured, caller.host.transcript, size ? { id: "", prompt, size } : undefined);
  return {
    thread: active.id,
    status: active.isDamaged ? "damaged" : active.status,
    branch: store.here?.branch,
    savedAt: active.hasSummary || active.isDamaged ? active.updatedAt : null,
    unsaved: measured.work.tokens,
    isNotable: isNotable(measured.work) && active.status === "active" && !active.isDamaged,
    saves: state.saves,
    recalled: session.delivered.recalled.items,
    isDrawnByCommand: state.hasStatusLine,
    isOverdue: measured.work.tokens >= options.reminder_tokens,
    percent: size ? percentFull(size, caller.host.window(measured.window, options.context_window)) : undefined,
  };
}
