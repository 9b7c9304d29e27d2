import { deliverAllOwed } from "../context/owed.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import type { NewEntry } from "../session/journal/entries.ts";
import { prepared } from "../session/journal/prepare.ts";
import { journal } from "../session/journal/record.ts";
import { noticesWith } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import { noteEdit } from "../session/turns.ts";
import { type Store, STORE_FOLDER } from "../store/locate.ts";
import { type Budget, roomAfter } from "../util/budget.ts";
import { isWithin } from "../util/paths.ts";
import { joinParagraphs } from "../util/text.ts";
import { storeOf } from "../workspace/access.ts";
import { pathInCheckout } from "../workspace/checkout_paths.ts";
import { ifProject, inStore } from "../workspace/open.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Reply, ToolEvent } from "./event.ts";

export async function onToolUsed(caller: Caller, event: ToolEvent, budget: Budget | undefined): Promise<Reply> {
  const { call, command, task } = event;
  const store = storeOf(parentOf(caller));
  if (!store) return {};
  const edited = codePaths(store, caller, event.edited);
  // A subagent may have a worktree of its own, whose files are the same files to the memory.
  const touched = codePaths(caller.subagent ? storeOf(caller) ?? store : store, caller, [
    ...event.edited ?? [],
    ...event.read ?? [],
  ]);
  const entries = (event.said ?? []).map((text): NewEntry => ({ kind: "said", text }));
  if (command) entries.push({ kind: "command", text: command.text, result: command.result });
  if (task) entries.push({ kind: "task", ...task });
  const safe = prepared(caller, entries);
  const failure = command?.error === undefined ? undefined : command;
  const mayRecall = budget && caller.options?.recall && (touched.length || failure);
  const recall = mayRecall ? await import("../context/recall.ts") : undefined;

  const recalled = (workspace: Workspace, session: Session, owed?: string): string => {
    const byFailure = failure && recall?.recallOnFailure(workspace, session, failure, roomAfter(budget, owed));
    const byFile = touched.length > 0 &&
      recall?.recallOnFiles(workspace, session, touched, roomAfter(budget, owed, byFailure));
    return joinParagraphs(owed, byFailure, byFile);
  };
  const reply = inStore(store, parentOf(caller), (workspace, session): Reply => {
    for (const path of edited) noteEdit(session, path);
    journal(session, [...safe, ...edited.map((text) => ({ kind: "edit" as const, text }))], call);
    // What a subagent's hook says goes to the subagent, so what its parent is owed waits for the parent's next hook.
    if (caller.subagent) return {};
    const { context, notice } = deliverAllOwed(workspace, session, budget);
    return { context: recalled(workspace, session, context), notice: noticesWith(session, notice) };
  });
  return caller.subagent && recall ? { context: ifProject(caller, recalled) } : reply;
}

/** From the top of the checkout, leaving out what is outside it, git's or ours. */
function codePaths(store: Store, { cwd }: Caller, files: readonly string[] = []): string[] {
  const paths = files.flatMap((file) => pathInCheckout(store, file, cwd) ?? []);
  return [...new Set(paths)].filter((path) => !isWithin(".git", path) && !path.split("/").includes(STORE_FOLDER));
}
