import { estimateTokens } from "../memory/budget.ts";
import type { Caller } from "../session/caller.ts";
import { type Conversation, isEcho, readConversation } from "../session/conversation.ts";
import { readHost } from "../session/hosts.ts";
import { NEW_METER } from "../session/meter.ts";
import { afterCompaction } from "../session/reminders.ts";
import { describeWork, isNotable, measure } from "../session/work.ts";
import { contextOf } from "./context.ts";
import { inStore, storeOf } from "./open.ts";
import { HOOK_BUDGET, type Outcome } from "./outcome.ts";
import type { Scope } from "./scope.ts";

export interface Start {
  source: string;
  byPlugin: boolean;
  /** The size of the history that a resumed or forked conversation begins with. */
  size?: number;
}

export function startSession(caller: Caller, { source, byPlugin, size }: Start): Outcome {
  const store = storeOf(caller);
  if (!store || caller.agent) return {};
  const predecessor = source === "clear" || source === "fork" ? readHost(store, caller.host)?.session : undefined;
  return inStore(store, caller, (scope) => {
    const { conversation } = scope;
    const previous = conversation.start;
    if (previous.source === source && isEcho(previous, byPlugin)) return {};
    conversation.start = { source, byPlugin, at: Date.now() };

    const before = previous.source ? undefined : readConversation(store, predecessor);
    if (source === "resume" || source === "fork") adoptHistory(scope, size, before);
    const lead = source === "compact" ? compacted(scope) : [];
    const context = contextOf(scope, scope.active, HOOK_BUDGET, lead);
    const startedAt = new Date().toISOString();
    if (!previous.source) scope.record({ startedAt, source, injectedTokens: estimateTokens(context) });
    return { context, notice: source === "clear" && before ? clearedNotice(scope, before) : undefined };
  }, { predecessor });
}

/** History that we never measured isn't counted as unsaved; a fork has its original's count. */
function adoptHistory({ conversation, caller }: Scope, size: number | undefined, original?: Conversation): void {
  if (conversation.meter.mark.kind) return;
  const known = size || caller.gauge?.latest(conversation.transcript).answer?.size || 0;
  conversation.meter = { size: known, answer: "", mark: { ...NEW_METER.mark, kind: known ? "settled" : "next" } };
  if (original?.work.thread === conversation.work.thread) conversation.work = original.work;
}

function compacted(scope: Scope): string[] {
  const { conversation, caller, active, options } = scope;
  const { offset } = measure(conversation, caller.gauge);
  conversation.meter.mark = { ...NEW_METER.mark, kind: "compaction", offset };
  conversation.reminders = afterCompaction(conversation.reminders);
  if (!isNotable(conversation.work) || active.status !== "active") return [];
  if (!options.compact_summary) {
    return [`ThreadMind: check the compaction summary for decisions that are missing from thread ${active.id} below.`];
  }
  return [
    `ThreadMind: this conversation was compacted with ${
      describeWork(conversation.work)
    } unsaved in thread ${active.id}. ` +
    "Save first: from the compaction summary, add the decisions, user's rules and next step that are missing below, " +
    "with summary_update. Then carry on.",
  ];
}

function clearedNotice({ caller }: Scope, before: Conversation): string | undefined {
  measure(before, caller.gauge);
  if (!isNotable(before.work)) return undefined;
  return `ThreadMind: cleared with ${describeWork(before.work)} unsaved in thread ${before.thread}.`;
}
