import { hasSummary, type Status } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import type { Conversation } from "../../session/conversation.ts";
import type { WindowReport } from "../../session/host_traits.ts";
import { percentFull } from "../../session/meter.ts";
import { isNotable, measure } from "../../session/unsaved.ts";
import { ifProject } from "../../workspace/open.ts";

/** What the host says of the conversation at this moment. Anything may be unknown. */
export interface Usage {
  prompt?: number;
  size?: number;
  /** What it says of its window, given what is known so far. */
  window(known: WindowReport): Partial<WindowReport>;
  /** Whether this is the status line command asking. */
  isCommand?: boolean;
}

export interface Standing {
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
export function standingOf(caller: Caller, usage: Usage): Standing | undefined {
  return ifProject(caller, (workspace, session) => {
    const { state, options, store } = session;
    const { prompt = 0, size = 0 } = usage;
    const active = workspace.threadOf(session);
    session.learntWindow(usage.window(state.window));
    if (usage.isCommand) session.drewStatusLine();

    const view: Conversation = { ...state, work: { ...state.work }, window: { ...state.window } };
    measure(view, caller.host.transcript, size ? { id: "", prompt, size } : undefined);
    return {
      thread: active.id,
      status: active.damage ? "damaged" : active.status,
      branch: store.here?.branch,
      savedAt: hasSummary(active) || active.damage ? active.updatedAt : null,
      unsaved: view.work.tokens,
      isNotable: isNotable(view.work) && active.status === "active" && !active.damage,
      saves: state.saves,
      recalled: session.delivered.recalled.items,
      isDrawnByCommand: state.hasStatusLine,
      isOverdue: view.work.tokens >= options.reminder_tokens,
      percent: size ? percentFull(size, caller.host.window(view.window, options.context_window)) : undefined,
    };
  });
}
