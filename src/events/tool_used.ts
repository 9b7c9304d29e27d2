import { giveOwed } from "../context/owed.ts";
import type { Budget } from "../memory/budget.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import type { Happening } from "../session/journal/entries.ts";
import { prepared } from "../session/journal/prepare.ts";
import { STORE_FOLDER } from "../store/locate.ts";
import { isWithin } from "../util/paths.ts";
import { pathInCheckout } from "../workspace/described_files.ts";
import { inStore, storeOf } from "../workspace/open.ts";
import type { Reply, ToolEvent } from "./event.ts";

/** What a subagent's hook says goes to the subagent, so what its parent is owed waits for the parent's next hook. */
export async function onToolUsed(caller: Caller, event: ToolEvent, budget: Budget | undefined): Promise<Reply> {
  const { call, command, task } = event;
  const store = storeOf(parentOf(caller));
  if (!store) return {};
  const edited = event.edited.flatMap((file) => pathInCheckout(store, file) ?? []).filter(isCode);
  const happenings: Happening[] = [];
  if (command) happenings.push({ kind: "command", ...command });
  if (task) happenings.push({ kind: "task", ...task });
  const safe = await prepared(caller, happenings);
  return inStore(store, parentOf(caller), (workspace, session) => {
    for (const path of edited) session.edited(path);
    session.did([...safe, ...edited.map((text) => ({ kind: "edit" as const, text }))], call);
    if (caller.subagent) return {};
    const { context, notice } = budget ? giveOwed(workspace, session, budget) : {};
    return { context, notice: session.noticesWith(notice) };
  });
}

function isCode(path: string): boolean {
  return !isWithin(".git", path) && !path.split("/").includes(STORE_FOLDER);
}
