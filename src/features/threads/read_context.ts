import { layOutAlone } from "../../context/outline.ts";
import { deliverWhole } from "../../context/owed.ts";
import { personalContext } from "../../context/personal.ts";
import { isLive, isProjects } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { type Budget, tokenBudget, UNLIMITED } from "../../util/budget.ts";
import { oneLine } from "../../util/text.ts";
import { NoProject } from "../../workspace/access.ts";
import { factsNamed, threadNamed } from "../../workspace/lookup.ts";
import { inMemory, inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export function getContext(caller: Caller, threadId?: string, budget: Budget = UNLIMITED): string {
  return inMemory(caller, (workspace, session) => {
    if (workspace.project.isAbsent) return ownContext(workspace, threadId, budget);
    const thread = factsNamed(workspace, session, threadId);
    return deliverWhole(workspace, session, { thread, budget }).text;
  });
}

function ownContext(workspace: Workspace, threadId: string | undefined, budget: Budget): string {
  const text = threadId === undefined && personalContext(workspace, budget);
  if (!text) throw new NoProject();
  return text;
}

/** One thread's own items, without those that have ended. */
export function getSummary(caller: Caller, threadId: string): string {
  return inProject(caller, (workspace, session) => {
    const { id, title, summary, damage } = threadNamed(workspace, session, threadId);
    if (damage) throw damage;
    const view = workspace.view(workspace.activeIn(session));
    const own = view.all.filter((item) => {
      const { thread, document, state } = item;
      const isCurrent = document.kind === "heading" ? state === "holds" : isLive(item) && !view.hasEnded(document.key);
      return thread.id === id && isProjects(item) && isCurrent;
    });
    const { text, items } = layOutAlone(own);
    const key = workspace.keyOf(id);
    session.delivered.add(items.map((item) => ({ ...item, thread: key })), [key]);
    const nothing = summary.length ? "(Nothing in it holds any more.)" : "(No summary yet.)";
    return `# ${oneLine(title)}\n\n${text || nothing}`;
  });
}

export function budgetOf(maxTokens: number | undefined): Budget {
  return maxTokens === undefined ? UNLIMITED : tokenBudget(maxTokens);
}
