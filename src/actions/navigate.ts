import { type Budget, tokenBudget, UNLIMITED } from "../memory/budget.ts";
import { MAX_REPLY } from "../memory/limits.ts";
import type { Tree } from "../memory/tree.ts";
import { drawTree } from "../memory/tree_view.ts";
import { itemIds, renderSummary } from "../memory/summary.ts";
import { excerpt, joinLines, oneLine } from "../memory/text.ts";
import type { Project } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { contextOf } from "./context.ts";
import { threadNamed } from "./lookup.ts";
import { inScope, storeOf } from "./open.ts";
import type { Scope } from "./scope.ts";
import { warningsFor } from "./warnings.ts";

export interface Listing {
  project: Project;
  tree: Tree;
  activeId: string;
  warnings: string[];
}

export function getContext(caller: Caller, threadId?: string, maxTokens?: number): string {
  return inScope(caller, (scope) => contextOf(scope, threadNamed(scope, threadId), budgetOf(maxTokens)));
}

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

export function getSummary(caller: Caller, threadId: string): string {
  return inScope(caller, (scope) => {
    const { id, title, summary, damage } = threadNamed(scope, threadId);
    if (damage) throw damage;
    scope.seen.set(scope.keyOf(id), itemIds(summary));
    return `# ${oneLine(title)}\n\n${renderSummary(summary) || "(No summary yet.)"}`;
  });
}

export function completeThreadId(caller: Caller, start: string): string[] {
  if (!storeOf(caller)) return [];
  return inScope(caller, ({ threads }) => threads.ids().filter((id) => id.startsWith(start.toLowerCase())).sort());
}

export function listThreads(caller: Caller): Listing {
  return inScope(caller, listingOf);
}

function listingOf(scope: Scope): Listing {
  const tree = scope.threads.tree();
  scope.catalog.rebuild();
  const warnings = warningsFor([...scope.threads.damage.values(), scope.config.damage]);
  return { project: scope.project, tree, activeId: scope.active.id, warnings };
}

export function drawListing({ project, tree, activeId, warnings }: Listing, limit: number = MAX_REPLY): string {
  const heading = `Project ${project.id}: ${excerpt(project.title, 200)} (${project.mode})`;
  const room = limit - joinLines(heading, ...warnings).length;
  return joinLines(heading, drawTree(tree, activeId, room), ...warnings);
}

function budgetOf(maxTokens: number | undefined): Budget {
  return maxTokens === undefined ? UNLIMITED : tokenBudget(maxTokens);
}
