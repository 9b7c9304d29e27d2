import { decideOnWords } from "../context/carrying_on.ts";
import { askToSaveRule } from "../context/nudges.ts";
import { recallOnPrompt } from "../context/recall.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import { takesOver } from "../session/handoff/takeover.ts";
import { prepared } from "../session/journal/prepare.ts";
import { endTasks, journal } from "../session/journal/record.ts";
import { noticesWith } from "../session/notices.ts";
import { beginTurn } from "../session/turns.ts";
import { type Budget, roomAfter } from "../util/budget.ts";
import { joinParagraphs } from "../util/text.ts";
import { readingProject, storeOf } from "../workspace/access.ts";
import { Overview } from "../workspace/overview.ts";
import type { TurnAccess } from "./access.ts";
import type { PromptEvent, Reply } from "./event.ts";

/** The commands that are answered with no model request. An option can leave the reports to the model. */
const ALWAYS_INSTANT = ["remember", "mine", "everywhere", "undo", "retract", "forget", "why", "allow"] as const;
const REPORTS = ["tree", "stats"] as const;
export type InstantCommand = typeof ALWAYS_INSTANT[number] | typeof REPORTS[number];

export function onPrompt<O extends Overview>(
  access: TurnAccess<O>,
  caller: Caller,
  event: PromptEvent,
  budget: Budget | undefined,
): Reply {
  const { turn, typed, endedTasks } = event;
  const store = storeOf(parentOf(caller));
  if (!store) return access.outsideProjects(caller, event, budget);
  const entries = prepared(caller, caller.subagent ? [] : [{ kind: "prompt", text: typed }]);
  const recalls = Boolean(typed && budget && caller.options?.recall);

  return readingProject(access.Open, store, parentOf(caller), (project, session) => {
    project.confirm();
    access.prepare?.(project, session, { isAtPrompt: true, recalls });
    endTasks(session, (task) => endedTasks.includes(task));
    beginTurn(session, turn, { isTyped: Boolean(typed) && !caller.subagent });
    if (caller.subagent) return {};
    if (session.delivered.hasTentative) session.revoke("tentative");
    const handoff = typed && takesOver(session, typed) ? access.deliverHandoff(project, session) : "";
    if (typed) decideOnWords(project, session, typed);
    const owed = access.deliverOwed(project, session, budget && { ...budget, limit: roomAfter(budget, handoff) });
    const context = joinParagraphs(handoff, owed.context);
    // Only now, so that the words that it is given don't repeat the prompt that they come with.
    journal(session, entries, turn);
    const line = roomAfter(budget, context) > 200 && askToSaveRule(project, session, typed);
    const recalled = recalls && recallOnPrompt(project, session, typed, roomAfter(budget, context, line || ""));
    return { context: joinParagraphs(context, recalled, line), notice: noticesWith(session, owed.notice) };
  });
}
/** The command of ours that a prompt is, if it is one that needs no model. */
export function instantCommandIn(
  caller: Caller,
  typed: string,
): { command: InstantCommand; argument: string } | undefined {
  const text = typed.trimStart();
  const prefix = ["tm:", caller.host.commandName("")].find((each) => text.slice(0, each.length).toLowerCase() === each);
  const [, name = "", argument = ""] = (prefix && /^(\w+):?(?:\s+(.*))?$/s.exec(text.slice(prefix.length))) || [];
  const isReport = !argument.trim() && caller.options?.instant_commands;
  const command = [...ALWAYS_INSTANT, ...isReport ? REPORTS : []].find((each) => each === name.toLowerCase());
  return command && { command, argument: argument.trim() };
}
