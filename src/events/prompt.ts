import { contextOf, memoryDigest, suggestion } from "../context/build.ts";
import { HOOK_BUDGET, type Outcome } from "../context/outcome.ts";
import type { Caller } from "../session/caller.ts";
import { placeOf } from "../session/conversation.ts";
import { afterPrompt } from "../session/reminders.ts";
import { excerpt } from "../util/text.ts";
import { inStore, storeOf } from "../workspace/open.ts";
import type { Scope } from "../workspace/workspace.ts";
import { journal, prepared, settleTasks } from "./journalling.ts";

export interface Prompt {
  turn?: string;
  /** What the user typed. Empty for a prompt that the host or a plugin made. */
  typed: string;
  /** The background tasks whose end it reports. */
  endedTasks: readonly string[];
}

export async function beginTurn(caller: Caller, { turn, typed, endedTasks }: Prompt): Promise<Outcome> {
  const store = storeOf(parentOf(caller));
  if (!store) return {};
  const events = await prepared(caller, caller.agent ? [] : [{ kind: "prompt", text: typed }]);
  return inStore(store, parentOf(caller), (scope) => {
    const { conversation } = scope;
    journal(scope, events, turn);
    settleTasks(scope, (task) => endedTasks.includes(task));
    conversation.reminders = afterPrompt(conversation.reminders, turn);
    conversation.lastStop.isOutdated = true;
    return caller.agent ? {} : follow(scope);
  });
}

/** A subagent's work is its parent's, but its directory is not. */
export function parentOf(caller: Caller): Caller {
  if (!caller.agent) return caller;
  return { ...caller, agent: undefined, cwd: undefined, homes: [...caller.homes, ...caller.cwd ? [caller.cwd] : []] };
}

/** Gives the agent the context of the place that it is now in, if it hasn't had it. */
export function follow(scope: Scope): Outcome {
  const { conversation, active, threads } = scope;
  if (conversation.shownPlace === placeOf(conversation)) return {};
  const branch = conversation.branch ? ` on branch ${excerpt(conversation.branch)}` : "";
  if (conversation.shownText === memoryDigest(threads.chainOf(active))) {
    conversation.shownPlace = placeOf(conversation);
    return { context: [`ThreadMind: still thread ${active.id}${branch}.`, ...suggestion(scope)].join(" ") };
  }
  const moved = conversation.shownPlace ? `ThreadMind: now thread ${active.id}${branch}.` : undefined;
  const lead = moved ? [`${moved} This replaces the earlier context.`] : [];
  return { context: contextOf(scope, active, HOOK_BUDGET, lead), notice: moved };
}
