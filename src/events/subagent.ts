import { briefSubagent, itemsForTask } from "../context/subagent.ts";
import { type Caller, parentOf } from "../session/caller.ts";
import { noteDelegation, takeDelegation } from "../session/delegation.ts";
import { noteStart } from "../session/lifecycle.ts";
import type { Budget } from "../util/budget.ts";
import { storeOf, underLock } from "../workspace/access.ts";
import { ifProject, inStore, withRecords } from "../workspace/open.ts";
import type { Reply, SubagentStartEvent } from "./event.ts";
import { outsideProjects } from "./outside_projects.ts";

/** The task is known only now, and the subagent only when it starts. */
export function onDelegation(
  caller: Caller,
  event: { call?: string; type: string; task: string },
): Reply {
  const store = storeOf(parentOf(caller));
  if (!store) return {};
  inStore(store, parentOf(caller), (workspace, session) => {
    noteDelegation(session, {
      call: event.call ?? "",
      type: event.type,
      items: itemsForTask(workspace, session, event.task),
    });
  });
  return {};
}

export function onSubagentStart(caller: Caller, event: SubagentStartEvent, budget: Budget | undefined): Reply {
  const { type, task } = event;
  const store = storeOf(caller);
  if (!caller.subagent || !budget) return {};
  if (!store) return outsideProjects(caller, event, budget);
  return underLock(store, "read", (records) =>
    withRecords(records, caller, (workspace, session) => {
      // Resumed, or reported by both sets of hooks, it has all this already.
      if (session.state.start.source) return {};
      noteStart(session, "startup");
      const items = withRecords(records, parentOf(caller), (project, parent) =>
        task ? itemsForTask(project, parent, task) : takeDelegation(parent, type));
      return { context: briefSubagent(workspace, session, items, budget.limit) };
    }));
}

/** A subagent's compaction changes nothing for its parent, but the subagent needs its rules again. */
export function onSubagentCompacted(
  caller: Caller,
  part: number | undefined,
  budget: Budget | undefined,
): Reply {
  if (!budget) return {};
  if (!storeOf(caller)) return outsideProjects(caller, { kind: "start", cause: "compact", part }, budget);
  return ifProject(caller, (workspace, session) => {
    if (!session.state.start.source || noteStart(session, "compact", part) !== "new") return {};
    return { context: briefSubagent(workspace, session, [], budget.limit) };
  }) ?? {};
}
