import { isWithin } from "../git/repo.ts";
import { excerpt } from "../memory/text.ts";
import type { Caller } from "../session/caller.ts";
import { placeOf } from "../session/conversation.ts";
import { afterPrompt } from "../session/reminders.ts";
import { noteEdit } from "../session/work.ts";
import { STORE_FOLDER } from "../store/locate.ts";
import { contextOf, memoryDigest, suggestion } from "./context.ts";
import { pathInCheckout } from "./described_files.ts";
import { ifProject } from "./open.ts";
import { HOOK_BUDGET, type Outcome } from "./outcome.ts";
import type { Scope } from "./scope.ts";

export function beginTurn(caller: Caller, turn: string | undefined): Outcome | undefined {
  return ifProject(parentOf(caller), (scope) => {
    const { conversation } = scope;
    conversation.reminders = afterPrompt(conversation.reminders, turn);
    conversation.lastStop.isOutdated = true;
    return caller.agent ? {} : follow(scope);
  });
}

export function fileEdited(caller: Caller, file: string): void {
  ifProject(parentOf(caller), ({ conversation, store }) => {
    const path = pathInCheckout(store, file);
    const isCode = path && !isWithin(".git", path) && !path.split("/").includes(STORE_FOLDER);
    if (isCode) noteEdit(conversation, path);
  });
}

/** What a subagent's hook says goes to the subagent, so a change of branch waits for the parent's next hook. */
export function afterCommand(caller: Caller): Outcome | undefined {
  return ifProject(parentOf(caller), (scope) => caller.agent ? {} : follow(scope));
}

/** A subagent's work is its parent's, but its directory is not. */
function parentOf(caller: Caller): Caller {
  if (!caller.agent) return caller;
  return { ...caller, agent: undefined, cwd: undefined, homes: [...caller.homes, ...caller.cwd ? [caller.cwd] : []] };
}

/** Gives the agent the context of the place that it is now in, if it hasn't had it. */
function follow(scope: Scope): Outcome {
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
