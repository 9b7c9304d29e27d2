import { giveContext } from "../../context/deliver.ts";
import { type Budget, tokenBudget, UNLIMITED } from "../../util/budget.ts";
import { itemsOf, readableSummary } from "../../model/summary.ts";
import type { Caller } from "../../session/caller.ts";
import { oneLine } from "../../util/text.ts";
import { threadNamed } from "../../workspace/lookup.ts";
import { inProject } from "../../workspace/open.ts";

export function getContext(caller: Caller, threadId?: string, budget: Budget = UNLIMITED): string {
  return inProject(caller, (workspace, session) => {
    const thread = threadNamed(workspace, session, threadId);
    return giveContext(workspace, session, { thread, budget }).text;
  });
}

export function getSummary(caller: Caller, threadId: string): string {
  return inProject(caller, (workspace, session) => {
    const { id, title, summary, damage } = threadNamed(workspace, session, threadId);
    if (damage) throw damage;
    const thread = workspace.keyOf(id);
    session.delivered.give(itemsOf(summary).map((item) => ({ item, thread })), [thread]);
    return `# ${oneLine(title)}\n\n${readableSummary(summary) || "(No summary yet.)"}`;
  });
}

export function budgetOf(maxTokens: number | undefined): Budget {
  return maxTokens === undefined ? UNLIMITED : tokenBudget(maxTokens);
}
