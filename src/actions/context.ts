import { featureBranchOf } from "../git/repo.ts";
import type { Budget } from "../memory/budget.ts";
import { renderContext } from "../memory/context.ts";
import { itemIds } from "../memory/summary.ts";
import { digest, excerpt } from "../memory/text.ts";
import type { Thread } from "../memory/thread.ts";
import type { Scope } from "./scope.ts";
import { warningsFor } from "./warnings.ts";

/** A thread's context, with `lead` lines before it. The conversation is taken to have read it. */
export function contextOf(scope: Scope, thread: Thread, budget: Budget, lead: readonly string[] = []): string {
  const { project, conversation, threads } = scope;
  const chain = threads.chainOf(thread);
  const damage = threads.damageTo(chain);
  const isActive = thread.id === scope.active.id;
  const notices = [...lead, ...warningsFor([...damage, scope.config.damage]), ...isActive ? suggestion(scope) : []];
  const text = renderContext({ project, chain, deadEnds: scope.catalog.deadEndsOf(thread.id), notices }, budget);

  for (const { id, summary, damage } of chain) if (!damage) scope.seen.set(scope.keyOf(id), itemIds(summary));
  if (isActive) Object.assign(conversation, { shownPlace: placeOf(scope), shownText: memoryDigest(chain) });
  return text;
}

/** Names the checkout, branch and thread that the conversation is on. */
export function placeOf({ conversation: { checkout, branch, project, thread } }: Scope): string {
  return digest([checkout, branch, project, thread].join("\n"));
}

export function memoryDigest(chain: readonly Thread[]): string {
  return digest(JSON.stringify(chain.map(({ id, summary }) => [id, summary])));
}

export function suggestion(scope: Scope): string[] {
  const branch = featureBranchOf(scope.store.here);
  if (!branch || scope.active.branch === branch || scope.catalog.oldestOpenOn(branch)) return [];
  return [`Branch ${excerpt(branch)} has no thread. If it is a new piece of work, start one with \`thread_create\`.`];
}
