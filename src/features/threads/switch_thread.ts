import { deliverWhole } from "../../context/owed.ts";
import type { Caller } from "../../session/caller.ts";
import { activate } from "../../workspace/active_thread.ts";
import { factsNamed, threadNamed } from "../../workspace/lookup.ts";
import { inProject } from "../../workspace/open.ts";
import { budgetOf } from "./read_context.ts";

/** Returns the thread's context. */
export function switchThread(caller: Caller, threadId: string, maxTokens?: number): string {
  return inProject(caller, (workspace, session) => {
    const thread = factsNamed(workspace, session, threadId);
    activate(workspace, session, thread.id);
    return deliverWhole(workspace, session, { thread, budget: budgetOf(maxTokens), claimsHandoff: true }).text;
  }, { access: "write" });
}

/** A switch that the agent hasn't seen, so the thread's context is owed. */
export function switchForUser(caller: Caller, threadId: string): string {
  return inProject(caller, (workspace, session) => {
    const { id } = threadNamed(workspace, session, threadId);
    if (id === workspace.threadOf(session).id) return `Already on ${id}.`;
    activate(workspace, session, id);
    return `Switched to ${id}. The agent gets its context with your next message.`;
  }, { access: "write" });
}
