import { noteCall } from "../checks/after_call.ts";
import { rulesIn } from "../checks/rules.ts";
import { askToSaveAtCommit } from "../context/nudges.ts";
import { recallOnStep } from "../context/recall.ts";
import { stepOf } from "../context/step.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import type { NewEntry } from "../session/journal/entries.ts";
import { prepared } from "../session/journal/prepare.ts";
import { journal } from "../session/journal/record.ts";
import { noticesWith } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import { noteEdit } from "../session/turns.ts";
import { type Budget, roomAfter } from "../util/budget.ts";
import { joinParagraphs } from "../util/text.ts";
import { readingProject, storeOf } from "../workspace/access.ts";
import { codePaths } from "../workspace/checkout_paths.ts";
import { Overview } from "../workspace/overview.ts";
import { glanceAt } from "../workspace/views.ts";
import type { TurnAccess } from "./access.ts";
import type { Reply, ToolEvent } from "./event.ts";

export function onToolUsed<O extends Overview>(
  access: TurnAccess<O>,
  caller: Caller,
  event: ToolEvent,
  budget: Budget | undefined,
): Reply {
  const { call, command, task } = event;
  const store = storeOf(parentOf(caller));
  if (!store) return access.outsideProjects(caller, event, budget);
  const edited = codePaths(store, event.edited ?? [], caller.cwd);
  // A subagent may have a worktree of its own, whose files are the same files to the memory.
  const own = caller.subagent ? storeOf(caller) : undefined;
  const touched = codePaths(own ?? store, [...event.edited ?? [], ...event.read ?? []], caller.cwd);
  const entries = (event.said ?? []).map((text): NewEntry => ({ kind: "said", text }));
  if (command) entries.push({ kind: "command", text: command.text, result: command.result });
  if (task) entries.push({ kind: "task", ...task });
  const safe = prepared(caller, entries);
  const step = budget && caller.options?.recall ? stepOf(touched, event.written, command) : undefined;
  const recalls = step !== undefined;

  const recalled = (project: O, session: Session, owed?: string): string =>
    joinParagraphs(owed, step && recallOnStep(project, session, step, roomAfter(budget, owed)));
  const reply = readingProject(access.Open, store, parentOf(caller), (project, session): Reply => {
    access.prepare?.(project, session, { recalls });
    // Before anything is recorded, since this too may find that nothing is stored.
    const thread = project.activeIn(session);
    const isChecked = caller.options?.checks && (command || edited.length);
    const rules = isChecked ? rulesIn(project, thread, () => glanceAt(project, thread).memory.view.holding) : [];
    if (rules.length) noteCall(session, rules, { call, edited, command });
    // With no transcript, nobody can look up later where this turn began.
    if (session.caller.latestAnswer) session.measure();
    for (const path of edited) noteEdit(session, path);
    journal(session, [...safe, ...edited.map((text) => ({ kind: "edit" as const, text }))], call);
    // What a subagent's hook says goes to the subagent, so what its parent is owed waits for the parent's next hook.
    if (caller.subagent) return {};
    const { context, notice } = access.deliverOwed(project, session, budget);
    const line = command && roomAfter(budget, context) > 200 && askToSaveAtCommit(project, session, command);
    const said = joinParagraphs(context, line);
    return { context: recalled(project, session, said), notice: noticesWith(session, notice) };
  });
  return own && recalls ? { context: readingProject(access.Open, own, caller, recalled) } : reply;
}
