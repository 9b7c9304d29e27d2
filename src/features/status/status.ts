import type { Status } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import type { Conversation } from "../../session/conversation.ts";
import type { WindowReport } from "../../session/host_traits.ts";
import { percentFull } from "../../session/meter.ts";
import { noteStatusLine } from "../../session/notices.ts";
import type { Session } from "../../session/session.ts";
import { learnWindow } from "../../session/turns.ts";
import { measure } from "../../session/unsaved.ts";
import { isNotable } from "../../session/work.ts";
import { cacheOnlyRecords, type Records } from "../../store/records.ts";
import { type Opener, storeOf, underLock, withProject } from "../../workspace/access.ts";
import { Overview } from "../../workspace/overview.ts";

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

/** Where a conversation stands. It learns the real window from `usage`, and keeps nothing else of it. */
export function conversationStatus<O extends Overview>(
  Open: Opener<O>,
  caller: Caller,
  usage: Usage,
): ConversationStatus | undefined {
  const store = storeOf(caller);
  if (!store) return undefined;
  const look = (records: Records): { status: ConversationStatus; hasLearnt: boolean } =>
    withProject(Open, records, caller, (overview, session) => {
      learnWindow(session, usage.window(session.state.window));
      if (usage.isCommand) noteStatusLine(session);
      return { status: statusIn(overview, session, usage), hasLearnt: session.hasChanged };
    });
  // Most drawings have nothing to record, and must not wait for a save.
  const { status, hasLearnt } = look(cacheOnlyRecords(store));
  return hasLearnt ? underLock(store, "read", look).status : status;
}

function statusIn(overview: Overview, session: Session, { prompt = 0, size = 0 }: Usage): ConversationStatus {
  const { state, options, store, caller } = session;
  const active = overview.activeIn(session);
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
