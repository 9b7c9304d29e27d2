import { contextOf } from "../context/build.ts";
import type { Caller } from "../session/caller.ts";
import { threadNamed } from "../workspace/lookup.ts";
import { inScope } from "../workspace/open.ts";
import { budgetOf } from "./read_context.ts";

/** Returns the thread's context. */
export function switchThread(caller: Caller, threadId: string, maxTokens?: number): string {
  return inScope(caller, (scope) => {
    const thread = threadNamed(scope, threadId);
    scope.activate(thread.id);
    return contextOf(scope, thread, budgetOf(maxTokens));
  }, { access: "write" });
}

/** A switch that the agent hasn't seen, so its next prompt brings the context. */
export function switchForUser(caller: Caller, threadId: string): string {
  return inScope(caller, (scope) => {
    const { id } = threadNamed(scope, threadId);
    if (id === scope.active.id) return `Already on ${id}.`;
    const { shownPlace } = scope.conversation;
    scope.activate(id);
    scope.conversation.shownPlace = shownPlace && "elsewhere";
    return `Switched to ${id}. Claude gets its context with your next message.`;
  }, { access: "write" });
}
