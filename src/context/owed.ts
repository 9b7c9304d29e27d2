import { type Budget, unitBudget } from "../util/budget.ts";
import { type ContextParts, itemsInForce } from "./render.ts";
import type { Item } from "../model/item.ts";
import { MAX_REPLY } from "../model/limits.ts";
import { itemsOf } from "../model/summary.ts";
import { replacementsIn } from "../model/supersession.ts";
import { placeKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { excerpt, listWithin } from "../util/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { arrive, giveContext, partsOf, renderWithStaleness, suggestion } from "./deliver.ts";
import { heldOf, keysOf, memoryStamp, staysOwed } from "./start.ts";

export interface Owed {
  context?: string;
  /** For the user. */
  notice?: string;
}

/** New items other than constraints get this much. The rest comes when it is relevant. */
const UPDATE_LIMIT = 2_000;
const WITHDRAWN_LIMIT = 1_500;

/**
 * Whatever the agent should have and doesn't: the context of a place that it has come to, or what has changed.
 * With `isLastChance`, rules that still don't fit are left to recall.
 */
export function giveOwed(workspace: Workspace, session: Session, budget: Budget, { isLastChance = true } = {}): Owed {
  const { delivered, state } = session;
  // What can't be recorded would be given again by every hook.
  if (!session.records.isWritable) return {};
  const thread = workspace.threadOf(session);
  if (!delivered.place) {
    const { text } = giveContext(workspace, session, { thread, budget, claimsHandoff: true });
    return delivered.isStored ? { context: text } : {};
  }

  if (delivered.isSettledAt(memoryStamp(workspace, session))) return {};
  const where = `thread ${thread.id}${state.branch && ` on branch ${excerpt(state.branch)}`}.`;
  if (delivered.chain.at(-1) === workspace.keyOf(thread.id)) {
    const hasMoved = delivered.place !== placeKey(state);
    const lead = hasMoved ? [[`ThreadMind: still ${where}`, ...suggestion(workspace, thread)].join(" ")] : [];
    const context = giveChanges(workspace, session, budget, lead, { isLastChance });
    if (isLastChance) delivered.settle(memoryStamp(workspace, session));
    return delivered.isStored ? { context } : {};
  }

  const parts = partsOf(workspace, thread);
  const notice = `ThreadMind: now ${where}`;
  const lead = [[notice, ...leftBehind(workspace, session, parts)].join(" ")];
  arrive(workspace, session, parts);
  lead.push(...tellWithdrawn(workspace, session, parts));
  const only = (item: Item): boolean => delivered.isOwed(item);
  const { text } = giveContext(workspace, session, { thread, budget, lead, only, claimsHandoff: true });
  return delivered.isStored ? { context: text, notice } : {};
}

/** For the reply to a move that the agent made itself: only what is new to it there. */
export function giveOwedAfterMove(workspace: Workspace, session: Session): string {
  if (!session.delivered.place) return "";
  return giveChanges(workspace, session, unitBudget(MAX_REPLY - 2_500), [], { isLastChance: false });
}

function giveChanges(
  workspace: Workspace,
  session: Session,
  budget: Budget,
  lead: readonly string[],
  { isLastChance = true } = {},
): string {
  const { delivered } = session;
  const parts = partsOf(workspace, workspace.threadOf(session));
  arrive(workspace, session, parts);
  const notices = [...lead, ...tellWithdrawn(workspace, session, parts)];
  const only = (item: Item): boolean => delivered.isOwed(item);
  if (!itemsInForce(parts).some(({ item }) => only(item))) return notices.join("\n");

  notices.push("ThreadMind: this holds too.");
  const { text, kept, missing } = renderWithStaleness(workspace, {
    ...parts,
    notices,
    only,
    update: { limit: UPDATE_LIMIT },
  }, budget);
  delivered.give(heldOf(workspace, kept));
  delivered.passOver(keysOf(missing.map(({ item }) => item).filter((item) => isLastChance || !staysOwed(item))));
  return text;
}

/** Says which of the threads that the agent was given no longer apply. */
function leftBehind(workspace: Workspace, { delivered }: Session, { chain }: ContextParts): string[] {
  const keys = chain.map(({ id }) => workspace.keyOf(id));
  const { kept = [], left = [] } = Object.groupBy(delivered.chain, (key) => keys.includes(key) ? "kept" : "left");
  const names = (threads: string[]): string => listWithin(threads.map((key) => key.slice(key.indexOf("/") + 1)), 200);
  return [
    left.length ? `What you have of ${names(left)} no longer applies.` : "",
    kept.length ? `What you have of ${names(kept)} is not repeated.` : "",
  ].filter(Boolean);
}

/** Names the items that the agent was given and that someone has since taken out. */
function tellWithdrawn(workspace: Workspace, { delivered }: Session, parts: ContextParts): string[] {
  const inForce = itemsInForce(parts);
  delivered.rehome(heldOf(workspace, inForce.filter(({ item }) => delivered.held.has(item.key))));
  const ids = new Set(inForce.map(({ item }) => item.key));
  const elsewhere = Map.groupBy([...delivered.held].filter(([id]) => !ids.has(id)), ([, thread]) => thread);
  if (!elsewhere.size) return [];
  const replacementOf = replacementsIn(parts.chain);
  const withdrawn = [...elsewhere].flatMap(([key, items]) => {
    const prefix = workspace.keyOf("");
    if (!key.startsWith(prefix)) return [];
    const thread = workspace.threads.find(key.slice(prefix.length));
    // A file in conflict has withdrawn nothing yet.
    if (thread?.damage) return [];
    const standing = itemsOf(thread?.summary ?? []).filter((item) => !replacementOf(item));
    const present = new Set(standing.map(({ key }) => key));
    return items.map(([id]) => id).filter((id) => !present.has(id));
  });
  if (!withdrawn.length) return [];
  const quotes = delivered.quotes();
  delivered.drop(withdrawn);
  const lines = withdrawn.map((id) => quotes[id] ? `- ~~${quotes[id]}~~` : "- (an item; `context_get` has what holds)");
  return [`ThreadMind: withdrawn, so no longer to be followed:\n${listWithin(lines, WITHDRAWN_LIMIT, "\n")}\n`];
}
