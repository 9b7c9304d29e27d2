import { featureBranchOf } from "../git/repo.ts";
import type { Budget } from "../memory/budget.ts";
import { renderContext } from "../memory/context.ts";
import { itemIds } from "../memory/summary.ts";
import type { Thread } from "../memory/thread.ts";
import { placeOf } from "../session/conversation.ts";
import { digest, excerpt } from "../util/text.ts";
import type { Scope } from "../workspace/workspace.ts";
import { takeHandoff } from "./handoff.ts";
import { staleFiles, staleLine } from "./staleness.ts";
import { warningsFor } from "./warnings.ts";

/** A thread's context, with `lead` lines before it. The conversation is taken to have read it. */
export function contextOf(scope: Scope, thread: Thread, budget: Budget, lead: readonly string[] = []): string {
  const { project, conversation, threads } = scope;
  const chain = threads.chainOf(thread);
  const damage = threads.damageTo(chain);
  const isActive = thread.id === scope.active.id;
  const notices = [...lead, ...warningsFor([...damage, scope.config.damage]), ...isActive ? suggestion(scope) : []];
  const flags = new Map([...staleFiles(scope, chain)].map(([id, files]) => [id, staleLine(files)]));
  const deadEnds = scope.catalog.deadEndsOf(thread.id);
  const handoff = isActive ? takeHandoff(scope) : "";
  const text = renderContext({ project, chain, deadEnds, flags, handoff, notices }, budget);

  for (const { id, summary, damage } of chain) if (!damage) scope.seen.set(scope.keyOf(id), itemIds(summary));
  if (isActive) Object.assign(conversation, { shownPlace: placeOf(conversation), shownText: memoryDigest(chain) });
  return text;
}

export function memoryDigest(chain: readonly Thread[]): string {
  return digest(JSON.stringify(chain.map(({ id, summary }) => [id, summary])));
}

export function suggestion(scope: Scope): string[] {
  const branch = featureBranchOf(scope.store.here);
  if (!branch || scope.active.branch === branch || scope.catalog.oldestOpenOn(branch)) return [];
  return [`Branch ${excerpt(branch)} has no thread. If it is a new piece of work, start one with \`thread_create\`.`];
}
