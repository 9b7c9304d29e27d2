import { REMINDER } from "../context/guidance.ts";
import type { ThreadFacts } from "../model/thread.ts";
import type { Caller } from "../session/caller.ts";
import { type Conversation, readConversation } from "../session/conversation.ts";
import { prepared } from "../session/journal/prepare.ts";
import { endTasks, journal } from "../session/journal/record.ts";
import { percentFull } from "../session/meter.ts";
import { noticesWith } from "../session/notices.ts";
import { followRewinds } from "../session/rewinds.ts";
import type { Session } from "../session/session.ts";
import { endTurn, learnWindow } from "../session/turns.ts";
import { describeWork } from "../session/work.ts";
import { expireHourly } from "../store/retention.ts";
import { readingProject, storeOf } from "../workspace/access.ts";
import { Overview } from "../workspace/overview.ts";
import type { TurnAccess } from "./access.ts";
import type { Reply, TurnEndEvent } from "./event.ts";

export async function onTurnEnd<O extends Overview>(
  access: TurnAccess<O>,
  caller: Caller,
  event: TurnEndEvent,
): Promise<Reply> {
  const store = storeOf(caller);
  if (!store || caller.subagent) return {};
  const known = readConversation(store, caller.session);
  await awaitFinalAnswer(caller, event, known);
  const ending = caller.host.transcript?.endOfTurn?.(caller.transcript ?? "");
  const { tasks, answer = "", turn, modelWindow } = { ...event, ...ending };
  const started = tasks?.filter(({ task }) => !known?.tasks.some((old) => old.task === task)) ?? [];
  const entries = prepared(caller, [
    ...started.map((task) => ({ kind: "task" as const, ...task })),
    { kind: "answer", text: answer },
  ]);
  return readingProject(access.Open, store, caller, (project, session) => {
    access.prepare?.(project, session, {});
    if (caller.host.transcript?.showsRewindLate) followRewinds(session);
    journal(session, entries, turn);
    if (tasks) endTasks(session, (id) => !tasks.some(({ task }) => task === id));
    learnWindow(session, { model: modelWindow, compactsAt: event.compactsAt });
    expireHourly(session.records, session.now);
    const { reminder, notice } = remind(project.activeIn(session), session, event);
    return { reminder, notice: noticesWith(session, notice) };
  });
}

/** A host may write the final answer to its transcript only after this hook has started. */
async function awaitFinalAnswer(caller: Caller, { turn, answer }: TurnEndEvent, known?: Conversation): Promise<void> {
  const transcript = caller.transcript ?? known?.transcript;
  if (!transcript || caller.options?.reminders === "off") return;
  const isNew = known?.lastStop.isOutdated || (turn && turn !== known?.reminders.turn);
  const not = isNew ? known?.lastStop.answer : undefined;
  await caller.host.transcript?.awaitAnswer(transcript, { text: answer, not });
}

function remind(thread: ThreadFacts, session: Session, { turn, isContinuation }: TurnEndEvent): Reply {
  const kind = endTurn(session, { turn, isContinuation, isOpen: thread.status === "active" && !thread.isDamaged });
  if (!kind) return {};
  const { work, meter } = session.state;
  const percent = percentFull(meter.size, session.window);
  const full = kind === "last" ? `the context is ${percent}% full and will be compacted; ` : "";
  const facts = `ThreadMind: ${full}${describeWork(work)} unsaved in thread ${thread.id}.`;
  if (session.options.reminders === "warn") {
    return { notice: `${facts} ${session.caller.host.commandName("summary")} saves it.` };
  }
  return { reminder: `${facts} ${REMINDER}` };
}
