import { percentOf, windowOf } from "../../plugin/hooks/shared.ts";
import type { Status } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { isNotable, measure } from "../session/unsaved.ts";
import { inferWindow } from "../session/window.ts";
import { ifProject } from "../workspace/open.ts";

/** What the host says of the conversation at this moment. Anything may be unknown. */
export interface Usage {
  prompt?: number;
  size?: number;
  /** Of the window that compaction uses. */
  percent?: number;
  modelWindow?: number;
  compactsAt?: number;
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
}

/** Where a conversation stands. It learns the real window from `usage`, and keeps nothing else of it. */
export function standingOf(caller: Caller, usage: Usage): Standing | undefined {
  return ifProject(caller, ({ conversation, active, store, options }) => {
    const { window } = conversation;
    const { prompt = 0, size = 0, percent = 0 } = usage;
    window.model = usage.modelWindow || window.model;
    window.compactsAt = usage.compactsAt || window.compactsAt;
    window.inferred = inferWindow(window, prompt, percent);

    conversation.hasStatusLine ||= usage.isCommand ?? false;

    const view = structuredClone(conversation);
    measure(view, caller.gauge, size ? { id: "", prompt, size } : undefined);
    return {
      thread: active.id,
      status: active.damage ? "damaged" : active.status,
      branch: store.here?.branch,
      savedAt: active.summary.length || active.damage ? active.updatedAt : null,
      unsaved: view.work.tokens,
      isNotable: isNotable(view.work) && active.status === "active" && !active.damage,
      saves: conversation.saves,
      isDrawnByCommand: conversation.hasStatusLine,
      isOverdue: view.work.tokens >= options.reminder_tokens,
      percent: size ? percentOf(size, windowOf(view.window, options.context_window)) : undefined,
    };
  });
}
