import { giveOwed } from "../context/owed.ts";
import { type Budget, roomAfter } from "../memory/budget.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import { prepared } from "../session/journal/prepare.ts";
import { joinParagraphs } from "../util/text.ts";
import { inStore, storeOf } from "../workspace/open.ts";
import type { PromptEvent, Reply } from "./event.ts";

export async function onPrompt(caller: Caller, event: PromptEvent, budget: Budget | undefined): Promise<Reply> {
  const { turn, typed, endedTasks } = event;
  const command = instantCommandOf(caller, typed);
  if (command) {
    const { instantAnswer } = await import("../operations/instant.ts");
    return { answer: instantAnswer(caller, command) };
  }
  const store = storeOf(parentOf(caller));
  if (!store) return {};
  const happenings = await prepared(caller, caller.subagent ? [] : [{ kind: "prompt", text: typed }]);
  const recall = typed && budget && caller.options?.recall ? await import("../context/recall.ts") : undefined;
  return inStore(store, parentOf(caller), (workspace, session) => {
    session.did(happenings, turn);
    session.tasksEnded((task) => endedTasks.includes(task));
    session.prompted(turn);
    if (caller.subagent) return {};
    const { context, notice } = budget ? giveOwed(workspace, session, budget) : {};
    const recalled = recall?.recallOnPrompt(workspace, session, typed, roomAfter(budget, context));
    return { context: joinParagraphs(context, recalled), notice: session.noticesWith(notice) };
  });
}

/** The command, if the prompt is one that is answered with no model request. */
export function instantCommandOf({ options, host }: Caller, typed: string): string | undefined {
  const text = typed.slice(0, 100).trim().toLowerCase();
  const isTyped = (command: string): boolean => text === `tm:${command}` || text === host.commandName(command);
  return options?.instant_commands && typed.length <= 100 ? ["tree", "stats"].find(isTyped) : undefined;
}
