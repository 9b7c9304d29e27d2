import { contextOf } from "../context/build.ts";
import { HOOK_BUDGET, type Outcome } from "../context/outcome.ts";
import { estimateTokens } from "../memory/budget.ts";
import { itemsOf } from "../memory/summary.ts";
import type { Caller } from "../session/caller.ts";
import { type Conversation, isEcho, readConversation } from "../session/conversation.ts";
import { changeListings, endReceived } from "../session/handoff/listings.ts";
import { HANDOFF_HEADING } from "../session/handoff/render.ts";
import { NEW_METER } from "../session/meter.ts";
import { noteHost, readHost } from "../session/processes.ts";
import { afterCompaction } from "../session/reminders.ts";
import { describeWork, isNotable, measure } from "../session/unsaved.ts";
import { writeCache } from "../store/local.ts";
import { plural } from "../util/text.ts";
import { inStore, storeOf } from "../workspace/open.ts";
import type { Scope } from "../workspace/workspace.ts";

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
    Object.assign(conversation, { start: { source, byPlugin, at: Date.now() }, hasEnded: false });
    // Now, so that the conversation which this host ran before no longer counts as running.
    if (caller.host && scope.isLocked) {
      writeCache(() => noteHost(store, caller.host!, { session: conversation.id, cwd: conversation.cwd }));
    }

    const before = previous.source ? undefined : readConversation(store, predecessor);
    if (source === "resume" || source === "fork") adoptHistory(scope, size, before);
    if (source === "clear" && before) measure(before, caller.gauge);
    // Clearing with nothing done is how a user says that they don't want the hand-off.
    if (source === "clear" && before && ![before.work, ...before.parked].some(isNotable) && scope.isLocked) {
      writeCache(() => endReceived(store, before.id));
    }
    const lead = source === "compact" ? compacted(scope) : [];
    const context = contextOf(scope, scope.active, HOOK_BUDGET, lead);
    const startedAt = new Date().toISOString();
    if (!previous.source) scope.record({ startedAt, source, injectedTokens: estimateTokens(context) });
    const hasHandoff = context.includes(HANDOFF_HEADING);
    if (source === "compact") return { context, notice: restoredNotice(scope, hasHandoff) };
    return { context, notice: source === "clear" && before ? clearedNotice(before, hasHandoff) : undefined };
  }, { predecessor });
}

/** History that we never measured isn't counted as unsaved; a fork has its original's count. */
function adoptHistory(
  { conversation, caller, store, isLocked }: Scope,
  size: number | undefined,
  original?: Conversation,
): void {
  // That history shows its own work, and its tasks ended with its process.
  Object.assign(conversation.work, { isHidden: false, listedAt: "", trail: { ...conversation.work.trail, tasks: [] } });
  if (conversation.meter.mark.kind) return;
  const known = size || caller.gauge?.latest(conversation.transcript).answer?.size || 0;
  conversation.meter = { size: known, answer: "", mark: { ...NEW_METER.mark, kind: known ? "settled" : "next" } };
  if (original?.work.thread !== conversation.work.thread) return;
  conversation.work = { ...original.work, listedAt: "", isHidden: false };
  if (isLocked) {
    changeListings(
      store,
      (listings) => listings.filter(({ writer, thread }) => writer !== original.id || thread !== original.work.thread),
    );
  }
}

function compacted(scope: Scope): string[] {
  const { conversation, caller, active, options } = scope;
  const { offset } = measure(conversation, caller.gauge);
  conversation.meter.mark = { ...NEW_METER.mark, kind: "compaction", offset };
  conversation.reminders = afterCompaction(conversation.reminders);
  conversation.work.isHidden = true;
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

function restoredNotice({ active, threads }: Scope, hasHandoff: boolean): string {
  const count = (key: string): number => threads.chainOf(active).flatMap(({ summary }) => itemsOf(summary, key)).length;
  const items = `${plural(count("decisions"), "decision")}, ${plural(count("constraints"), "constraint")}`;
  return `ThreadMind: restored thread ${active.id} (${items})${
    hasHandoff ? " and a hand-off of the unsaved work" : ""
  }.`;
}

function clearedNotice(before: Conversation, hasHandoff: boolean): string | undefined {
  if (!isNotable(before.work)) return undefined;
  return `ThreadMind: cleared with ${describeWork(before.work)} unsaved in thread ${before.thread}.` +
    (hasHandoff ? " Claude has a hand-off of it." : "");
}
