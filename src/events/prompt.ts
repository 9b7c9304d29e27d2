import { deliverAllOwed } from "../context/owed.ts";
import { askToSaveRule } from "../context/words.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import { readConversation } from "../session/conversation.ts";
import { prepared } from "../session/journal/prepare.ts";
import { endTasks, journal } from "../session/journal/record.ts";
import { noticesWith } from "../session/notices.ts";
import { beginTurn } from "../session/turns.ts";
import { type Budget, roomAfter } from "../util/budget.ts";
import { joinParagraphs } from "../util/text.ts";
import { storeOf } from "../workspace/access.ts";
import { inStore } from "../workspace/open.ts";
import type { PromptEvent, Reply } from "./event.ts";

export async function onPrompt(caller: Caller, event: PromptEvent, budget: Budget | undefined): Promise<Reply> {
  const { turn, typed, endedTasks } = event;

  const store = storeOf(parentOf(caller));
  if (!store) return {};
  const entries = prepared(caller, caller.subagent ? [] : [{ kind: "prompt", text: typed }]);
  const recall = typed && budget && caller.options?.recall ? await import("../context/recall.ts") : undefined;
  const isOffered = typed && readConversation(store, caller.session)?.offered.length;
  const carrying = isOffered ? await import("../context/carrying_on.ts") : undefined;

  return inStore(store, parentOf(caller), (workspace, session) => {
    endTasks(session, (task) => endedTasks.includes(task));
    beginTurn(session, turn);
    if (caller.subagent) return {};
    workspace.confirm();
    carrying?.decideOnWords(workspace, session, typed);
    const { context, notice } = deliverAllOwed(workspace, session, budget);
    // Only now, so that the words that it is given don't repeat the prompt that they come with.
    journal(session, entries, turn);
    const line = roomAfter(budget, context) > 200 && askToSaveRule(workspace, session, typed);
    const recalled = recall?.recallOnPrompt(workspace, session, typed, roomAfter(budget, context, line || ""));
    return { context: joinParagraphs(context, recalled, line), notice: noticesWith(session, notice) };
  });
}

/** The answer to a prompt that is a command of ours and needs no model. */
export async function answerAtOnce(caller: Caller, typed: string): Promise<string | undefined> {
  const text = typed.trimStart();
  const prefix = ["tm:", caller.host.commandName("")].find((each) => text.slice(0, each.length).toLowerCase() === each);
  const [, name = "", argument = ""] = (prefix && /^(\w+):?(?:\s+(.*))?$/s.exec(text.slice(prefix.length))) || [];
  const command = name.toLowerCase();
  const isReport = (command === "tree" || command === "stats") && !argument && caller.options?.instant_commands;
  if (!isReport && command !== "remember") return undefined;
  const { instantAnswer } = await import("./instant.ts");
  return await instantAnswer(caller, command, argument);
}
