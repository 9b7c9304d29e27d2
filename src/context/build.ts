import { featureBranchOf } from "../git/repo.ts";
import type { Budget } from "../memory/budget.ts";
import { type ContextParts, itemsInForce, renderContext, type Rendered, type Sourced } from "../memory/context.ts";
import { isStandingRule, type Item } from "../memory/item.ts";
import { isInherited } from "../memory/sections.ts";
import { itemsOf } from "../memory/summary.ts";
import type { Thread } from "../memory/thread.ts";
import type { Held } from "../session/delivered.ts";
import { claimHandoff, findHandoff, NO_HANDOFF } from "../session/handoff/receive.ts";
import { renderHandoff } from "../session/handoff/render.ts";
import { placeKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { excerpt } from "../util/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { staleItems, staleLine, staleRemark, staleThreads } from "./staleness.ts";
import { warningsFor } from "./warnings.ts";

const MAX_DEAD_ENDS = 5;

export interface ContextRequest {
  thread: Thread;
  budget: Budget;
  /** Lines to put first. */
  lead?: readonly string[];
  only?: ContextParts["only"];
  /** Whether the conversation takes over the hand-off that it is shown. Merely reading claims nothing. */
  claimsHandoff?: boolean;
}

/** A thread's context. The conversation is recorded as having been given what it holds. */
export function giveContext(workspace: Workspace, session: Session, request: ContextRequest): Rendered {
  const { thread, budget, lead = [], only } = request;
  const parts = partsOf(workspace, thread);
  const isActive = thread.id === workspace.threadOf(session).id;
  const notices = [
    ...lead,
    ...warningsFor([...workspace.threads.damageTo(parts.chain), workspace.config.damage]),
    ...isActive ? suggestion(workspace, thread) : [],
  ];
  const flags = new Map([...staleThreads(workspace.threads, parts.chain)].map(([id, files]) => [id, staleLine(files)]));
  const found = isActive ? findHandoff(session) : NO_HANDOFF;
  const nextStepAt = itemsOf(thread.summary, "next-steps").length ? Date.parse(thread.updatedAt) || 0 : undefined;
  const handoff = found.works.length ? renderHandoff(found.works, nextStepAt) : "";
  const rendered = renderWithStaleness(workspace, { ...parts, flags, handoff, notices, only }, budget);

  if (request.claimsHandoff) claimHandoff(session, found);
  const { delivered } = session;
  const sound = parts.chain.filter(({ damage }) => !damage).map(({ id }) => workspace.keyOf(id));
  if (isActive) arrive(workspace, session, parts);
  delivered.give(heldOf(workspace, rendered.kept), sound);

  if (isActive) delivered.passOver(rendered.missing.map(({ item }) => item).filter((item) => !staysOwed(item)));
  return rendered;
}

/** Only the items that fit are looked up in git, so a context with stale ones is rendered twice. */
export function renderWithStaleness({ records }: Workspace, parts: ContextParts, budget: Budget): Rendered {
  const plain = renderContext(parts, budget);
  const stale = staleItems(records, plain.kept.map(({ item }) => item));
  if (!stale.size) return plain;
  const remarkOn = (item: Item): string | undefined => stale.has(item) ? staleRemark(stale.get(item)!) : undefined;
  return renderContext({ ...parts, remarkOn }, budget);
}

/** What must not wait until it is relevant, if there was no room for it. */
export function staysOwed(item: Item): boolean {
  return isStandingRule(item) || !isInherited(item.section);
}

export function partsOf({ project, threads, catalog }: Workspace, thread: Thread): ContextParts {
  return { project, chain: threads.chainOf(thread), deadEnds: catalog.abandonedUnder(thread.id, MAX_DEAD_ENDS) };
}

export function heldOf(workspace: Workspace, items: readonly Sourced[]): Held[] {
  return items.map(({ item, thread }) => ({ item, thread: thread ? workspace.keyOf(thread) : "" }));
}

/** Records that the agent knows where it is. What it had of the context that it has left no longer counts as given. */
export function arrive(workspace: Workspace, { delivered, state }: Session, parts: ContextParts): void {
  const chain = parts.chain.map(({ id }) => workspace.keyOf(id));
  if (delivered.place && chain.join() !== delivered.chain.join()) {
    const inForce = new Set(itemsInForce(parts).map(({ item }) => item.key));
    const left = ["", delivered.chain.at(-1), ...delivered.chain.filter((thread) => !chain.includes(thread))];
    const outdated = [...delivered.held].filter(([id, thread]) => left.includes(thread) && !inForce.has(id));
    delivered.drop(outdated.map(([id]) => id));
  }
  delivered.arrive(placeKey(state), chain);
}

export function suggestion({ store, catalog }: Workspace, active: Thread): string[] {
  const branch = featureBranchOf(store.here);
  if (!branch || active.branch === branch || catalog.oldestOpenOn(branch)) return [];
  return [`Branch ${excerpt(branch)} has no thread. If it is a new piece of work, start one with \`thread_create\`.`];
}
