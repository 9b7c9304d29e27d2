import { deliverContext } from "../context/deliver.ts";
import type { Rendered } from "../context/render.ts";
import { deliverWords } from "../context/words.ts";
import type { ThreadFacts } from "../model/thread.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { type Conversation, readConversation } from "../session/conversation.ts";
import { type HandoffListing, markReceived } from "../session/handoff/listings.ts";
import { succeed } from "../session/life.ts";
import { adoptHistory, noteCompaction, noteCut, noteStart } from "../session/lifecycle.ts";
import { readProcess } from "../session/processes.ts";
import { followRewinds } from "../session/rewinds.ts";
import type { Session } from "../session/session.ts";
import { inheritTaskItems } from "../session/task_items.ts";
import { measure } from "../session/unsaved.ts";
import { describeWork, isNotable } from "../session/work.ts";
import { hiddenStore } from "../store/locate.ts";
import { type Budget, estimateTokens, roomAfter } from "../util/budget.ts";
import { explain } from "../util/problem.ts";
import { joinParagraphs, plural } from "../util/text.ts";
import { isoTime } from "../util/time.ts";
import { storeOf, underLock, withProject } from "../workspace/access.ts";
import { recordMeasurement } from "../workspace/measurements.ts";
import { Overview } from "../workspace/overview.ts";
import type { StartAccess } from "./access.ts";
import type { Reply, StartEvent } from "./event.ts";

export function onStart<O extends Overview>(
  access: StartAccess<O>,
  caller: Caller,
  event: StartEvent,
  budget: Budget | undefined,
): Reply {
  const { cause, size, part, offset } = event;
  const store = storeOf(caller);
  const hidden = !store && cause === "startup" ? hiddenStore(directoriesOf(caller)) : undefined;
  if (!store) {
    return { ...access.outsideProjects(caller, event, budget), notice: hidden && `ThreadMind: ${explain(hidden)}` };
  }
  const isLinkedByProcess = (cause === "clear" || cause === "fork") && !caller.host.holdsMany;
  const predecessor = isLinkedByProcess ? readProcess(store, caller.pid)?.session : event.predecessor;

  const begin = (project: O, session: Session): Reply => {
    project.confirm();
    const thread = project.activeIn(session);
    const isNew = !session.state.start.source;
    if (event.isOnlyFirst && !isNew) return {};
    if (event.mayComeLate && isNew && session.delivered.place) return {};
    const before = isNew ? readConversation(store, predecessor) : undefined;
    if (cause === "fork" && before) inheritTaskItems(session, before);
    // Before anything is recorded, since this may find that nothing is stored.
    const start = budget && access.startIn(project, thread, budget);
    const kind = noteStart(session, cause, part);
    if (kind === "echo") return {};
    if (kind === "part") return access.deliverOwed(project, session, budget);

    if (cause === "resume" || cause === "fork") adoptHistory(session, size, before);
    if (cause === "resume") followRewinds(session);
    if (cause === "resume" && !start) noteCut(session);
    if (cause === "clear" && before) leaveCleared(session, before);
    if (cause === "compact") noteCompaction(session, offset);
    if (!start) return {};

    const lead = cause === "compact" ? saveFirst(session, thread) : [];
    const rendered = deliverContext(project, session, { thread, start, budget, lead, claimsHandoff: true });
    const context = joinParagraphs(rendered.text, deliverWords(project, session, roomAfter(budget, rendered.text)));
    if (isNew) {
      const startedAt = isoTime(session.now);
      recordMeasurement(project, session, { startedAt, source: cause, injectedTokens: estimateTokens(context) });
    }
    if (cause === "compact") return { context, notice: restoredNotice(thread, rendered) };
    const notice = cause === "clear" ? before && clearedNotice(before, rendered) : isNew && overflowNotice(rendered);
    return { context, notice: notice || undefined };
  };
  return underLock(store, "read", (records) => withProject(access.Open, records, caller, begin, { predecessor }));
}

/** Clearing with nothing done is how a user says that they don't want the hand-off. */
function leaveCleared(session: Session, before: Conversation): void {
  const { caller, records } = session;
  succeed(session, before);
  measure(before, caller.host.transcript);
  if (![before.work, ...before.parked].some(isNotable)) {
    const isOwn = ({ writer }: HandoffListing): boolean => before.carries.includes(writer);
    markReceived(records, before.id, { isDismissed: true }, (listing) => !isOwn(listing));
  }
}

function saveFirst({ state: { work }, options, isAttended }: Session, thread: ThreadFacts): string[] {
  if (!isAttended || !isNotable(work) || thread.status !== "active") return [];
  if (!options.compact_summary) {
    return [`ThreadMind: check the compaction summary for decisions that are missing from thread ${thread.id} below.`];
  }
  return [
    `ThreadMind: this conversation was compacted with ${describeWork(work)} unsaved in thread ${thread.id}. ` +
    "Save first: from the compaction summary, add the decisions, user's rules and next step that are missing below, " +
    "with memory_save. Then carry on.",
  ];
}

function restoredNotice(thread: ThreadFacts, { kept, hasHandoff }: Rendered): string {
  const count = (section: string): number => kept.filter((each) => each.section === section).length;
  const items = `${plural(count("decisions"), "decision")}, ${plural(count("constraints"), "constraint")}`;
  const handoff = hasHandoff ? " and a hand-off of the unsaved work" : "";
  return `ThreadMind: restored thread ${thread.id} (${items})${handoff}.`;
}

function overflowNotice({ owed }: Rendered): string | undefined {
  const count = owed.filter(({ section }) => section === "constraints").length;
  if (!count) return undefined;
  return `ThreadMind: no room at the start for ${
    plural(count, "constraint")
  }; as many as fit again follow with your first ` +
    "message. Giving a rule paths loads it only with those files.";
}

function clearedNotice(before: Conversation, { hasHandoff }: Rendered): string | undefined {
  if (!isNotable(before.work)) return undefined;
  return `ThreadMind: cleared with ${describeWork(before.work)} unsaved in thread ${before.thread}.` +
    (hasHandoff ? " The agent has a hand-off of it." : "");
}
