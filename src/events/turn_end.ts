import { percentOf, windowOf } from "../../plugin/hooks/shared.ts";
import type { Outcome } from "../context/outcome.ts";
import type { Caller } from "../session/caller.ts";
import { readConversation } from "../session/conversation.ts";
import { atStop } from "../session/reminders.ts";
import { describeWork, measure } from "../session/unsaved.ts";
import { expireHourly } from "../store/retention.ts";
import { inStore, storeOf } from "../workspace/open.ts";
import type { Scope } from "../workspace/workspace.ts";
import { journal, prepared, settleTasks } from "./journalling.ts";

export interface Stop {
  turn?: string;
  isContinuation: boolean;
  /** The text of the final answer. */
  text?: string;
  modelWindow?: number;
  /** All that is running in the background, if the host says. */
  tasks?: readonly { task: string; text: string }[];
}

export async function stop(caller: Caller, event: Stop): Promise<Outcome> {
  const store = storeOf(caller);
  if (!store || caller.agent) return {};
  // In the terminal UI the final answer reaches the transcript about 100 ms after this hook starts.
  const known = readConversation(store, caller.session);
  const transcript = caller.transcript ?? known?.transcript;
  if (transcript && caller.options?.reminders !== "off") {
    const isNew = known?.lastStop.isOutdated || (event.turn && event.turn !== known?.reminders.turn);
    await caller.gauge?.awaitAnswer(transcript, { text: event.text, not: isNew ? known?.lastStop.answer : undefined });
  }
  const { tasks, text = "", turn } = event;
  const started = tasks?.filter(({ task }) => !known?.work.trail.tasks.some((old) => old.task === task)) ?? [];
  const events = await prepared(caller, [...started.map((task) => ({ kind: "task" as const, ...task })), {
    kind: "answer",
    text,
  }]);
  return inStore(store, caller, (scope) => {
    journal(scope, events, turn);
    if (tasks) settleTasks(scope, (id) => !tasks.some(({ task }) => task === id));
    if (scope.isLocked) expireHourly(store);
    return remind(scope, event);
  });
}

function remind(scope: Scope, { turn, isContinuation, modelWindow }: Stop): Outcome {
  const { conversation, options, active } = scope;
  if (modelWindow) conversation.window.model = modelWindow;
  const { answer } = measure(conversation, scope.caller.gauge);
  conversation.lastStop = { answer: answer?.id ?? "", isOutdated: false };
  // A reminder whose state can't be saved would come again at every Stop.
  if (!answer || !scope.isLocked) return {};

  const { work } = conversation;
  const window = windowOf(conversation.window, options.context_window);
  const [reminders, kind] = atStop(conversation.reminders, {
    ...{ turn, isContinuation, isOpen: active.status === "active" && !active.damage, size: answer.size, window },
    ...{ unsaved: work.tokens, hasEdits: work.edited.length > 0, remindedAt: work.remindedAt },
  }, options);
  conversation.reminders = reminders;
  if (!kind) return {};
  work.remindedAt = work.tokens;
  conversation.lastStop.isOutdated = options.reminders === "nudge";
  if (!scope.close()) return {};

  const full = kind === "last" ? `the context is ${percentOf(answer.size, window)}% full and will be compacted; ` : "";
  const facts = `ThreadMind: ${full}${describeWork(work)} unsaved in thread ${active.id}.`;
  if (options.reminders === "warn") return { notice: `${facts} /thread-mind:summary saves it.` };
  return {
    context: `${facts} Save any new decision, rule of the user's, dead end or next step with summary_update. ` +
      "If nothing is worth keeping, just end your turn.",
  };
}
