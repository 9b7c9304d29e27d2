import { contextOf } from "../context/build.ts";
import { type Budget, tokenBudget, UNLIMITED } from "../memory/budget.ts";
import { itemIds, renderSummary } from "../memory/summary.ts";
import type { Caller } from "../session/caller.ts";
import { oneLine } from "../util/text.ts";
import { threadNamed } from "../workspace/lookup.ts";
import { inScope } from "../workspace/open.ts";

export function getContext(caller: Caller, threadId?: string, maxTokens?: number): string {
  return inScope(caller, (scope) => contextOf(scope, threadNamed(scope, threadId), budgetOf(maxTokens)));
}

export function getSummary(caller: Caller, threadId: string): string {
  return inScope(caller, (scope) => {
    const { id, title, summary, damage } = threadNamed(scope, threadId);
    if (damage) throw damage;
    scope.seen.set(scope.keyOf(id), itemIds(summary));
    return `# ${oneLine(title)}\n\n${renderSummary(summary) || "(No summary yet.)"}`;
  });
}

export function budgetOf(maxTokens: number | undefined): Budget {
  return maxTokens === undefined ? UNLIMITED : tokenBudget(maxTokens);
}
