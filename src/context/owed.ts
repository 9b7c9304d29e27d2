import { MAX_REPLY } from "../model/limits.ts";
import type { ThreadFacts } from "../model/thread.ts";
import type { View } from "../model/view.ts";
import { claimHandoff, findHandoff } from "../session/handoff/receive.ts";
import { renderHandoff } from "../session/handoff/render.ts";
import { placeKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { type Budget, roomAfter, unitBudget } from "../util/budget.ts";
import { excerpt, joinParagraphs, listWithin, plainText } from "../util/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type ContextRequest, deliverContext, deliveriesOf, isUpToDate, memoryStamp, savedIn } from "./deliver.ts";
import { outlineOf } from "./outline.ts";
import { contextOf, itemsToShow, startIn } from "./prepare.ts";
import { renderContext, type Rendered } from "./render.ts";
import { deliverWords } from "./words.ts";

export interface Owed {
  context?: string;
  /** For the user. */
  notice?: string;
}

/** New items other than constraints get this much. The rest comes when it is relevant. */
const UPDATE_LIMIT = 2_000;
const WITHDRAWN_LIMIT = 1_500;

/** A thread's whole context, as a tool or a command gives it. */
export function deliverWhole(
  workspace: Workspace,
  session: Session,
  request: Omit<ContextRequest, "start">,
): Rendered {
  const { thread, budget } = request;
  const isStart = budget === session.caller.host.budget;
  const start = isStart ? startIn(workspace, thread, budget) : contextOf(workspace, thread);
  if (thread.id === session.state.thread) leaveBehind(workspace, session, thread);
  return deliverContext(workspace, session, { ...request, start });
}

/**
 * Whatever the agent should have and doesn't: the context of a place that it has come to, or what has changed.
 * With `isLastChance`, rules that still don't fit are left to recall.
 */
export function deliverOwed(
  workspace: Workspace,
  session: Session,
  budget: Budget,
  { isLastChance = true } = {},
): Owed {
  const { delivered, state } = session;
  // What can't be recorded would be given again by every hook.
  if (!session.records.isWritable || isUpToDate(workspace, session)) return {};
  const thread = workspace.activeIn(session);
  if (!delivered.place) {
    const { text } = deliverWhole(workspace, session, { thread, budget, claimsHandoff: true });
    return delivered.isStored ? { context: text } : {};
  }

  const where = `thread ${thread.id}${state.branch && ` on branch ${excerpt(state.branch)}`}.`;
  if (delivered.chain.at(-1) === workspace.keyOf(thread.id)) {
    const hasMoved = delivered.place !== placeKey(state);
    const lead = hasMoved ? [`ThreadMind: still ${where}`] : [];
    const context = deliverChanges(workspace, session, budget, lead, { isLastChance });
    if (isLastChance) delivered.settle(memoryStamp(workspace, session));
    return delivered.isStored ? { context } : {};
  }

  const notice = `ThreadMind: now ${where}`;
  const lead = [[notice, ...leftBehind(session, chainKeys(workspace, thread))].join(" ")];
  arrive(workspace, session, thread);
  lead.push(...tellWithdrawn(workspace, session, workspace.view(thread)));
  const start = contextOf(workspace, thread, { only: (key) => delivered.isOwed(key), limit: budget.limit });
  const request = { thread, start, budget, lead, isPartial: true, claimsHandoff: true };
  const { text } = deliverContext(workspace, session, request);
  return delivered.isStored ? { context: text, notice } : {};
}

/** For the reply to a move that the agent made itself: only what is new to it there. */
export function deliverOwedAfterMove(workspace: Workspace, session: Session): string {
  if (!session.delivered.place) return "";
  return deliverChanges(workspace, session, unitBudget(MAX_REPLY - 2_500), [], { isLastChance: false });
}

function deliverChanges(
  workspace: Workspace,
  session: Session,
  budget: Budget,
  opening: readonly string[],
  { isLastChance = true } = {},
): string {
  const { delivered } = session;
  const view = workspace.view(workspace.activeIn(session));
  arrive(workspace, session, view.thread);
  const lead = [...opening, ...tellWithdrawn(workspace, session, view)];
  const outline = itemsToShow(workspace, view, { only: (key) => delivered.isOwed(key), limit: budget.limit });
  if (!outline.entries.length) return lead.join("\n");

  lead.push("ThreadMind: this holds too.");
  const options = { lead, isPartial: true, update: { limit: UPDATE_LIMIT } };
  const { text, kept, owed, passed } = renderContext(outline, budget, options);
  delivered.add(deliveriesOf(workspace, kept));
  delivered.passOver(passed);
  if (isLastChance) delivered.passOver(owed.map(({ key }) => key).join(" "));
  return text;
}

/** Records that the agent knows where it is. */
function arrive(workspace: Workspace, session: Session, thread: ThreadFacts): void {
  leaveBehind(workspace, session, thread);
  session.delivered.arrive(placeKey(session.state), chainKeys(workspace, thread));
}

/** What the agent had of the context that it has left no longer counts as delivered. */
function leaveBehind(workspace: Workspace, { delivered }: Session, thread: ThreadFacts): void {
  const chain = chainKeys(workspace, thread);
  if (!delivered.place || chain.join() === delivered.chain.join()) return;
  const holding = new Set(outlineOf(workspace.project, workspace.view(thread)).entries.map(({ item }) => item?.key));
  const left = ["", delivered.chain.at(-1), ...delivered.chain.filter((key) => !chain.includes(key))];
  const outdated = [...delivered.items].filter(([key, from]) => left.includes(from) && !holding.has(key));
  delivered.drop(outdated.map(([key]) => key));
}

function chainKeys(workspace: Workspace, { id }: ThreadFacts): string[] {
  return workspace.catalog.chainOf(id).map((thread) => workspace.keyOf(thread.id));
}

/** Says which of the threads that the agent was given no longer apply. */
function leftBehind({ delivered }: Session, chain: readonly string[]): string[] {
  const { kept = [], left = [] } = Object.groupBy(delivered.chain, (key) => chain.includes(key) ? "kept" : "left");
  const names = (threads: string[]): string => listWithin(threads.map((key) => key.slice(key.indexOf("/") + 1)), 200);
  return [
    left.length ? `What you have of ${names(left)} no longer applies.` : "",
    kept.length ? `What you have of ${names(kept)} is not repeated.` : "",
  ].filter(Boolean);
}

/** Names the items that the agent was given and that have since ended. */
function tellWithdrawn(workspace: Workspace, { delivered }: Session, view: View): string[] {
  const withdrawn = [...delivered.items].filter(([key, from]) => {
    // A file in conflict has withdrawn nothing yet.
    if (!from.startsWith(workspace.keyOf("")) || workspace.threadWithKey(from)?.isDamaged) return false;
    return !view.withKey(key).length || view.hasEnded(key);
  }).map(([key]) => key);
  if (!withdrawn.length) return [];

  const quotes = delivered.quotes();
  delivered.drop(withdrawn);
  const lines = withdrawn.map((key) =>
    quotes[key] ? `- ~~${quotes[key]}~~` : "- (an item; `context_get` has what holds)"
  );
  return [`ThreadMind: withdrawn, so no longer to be followed:\n${listWithin(lines, WITHDRAWN_LIMIT, "\n")}\n`];
}

/** All that is owed, the user's words first. */
export function deliverAllOwed(workspace: Workspace, session: Session, budget: Budget | undefined): Owed {
  if (!budget || !session.records.isWritable) return {};
  const words = deliverWords(workspace, session, budget.limit);
  const rest = words ? { ...budget, limit: roomAfter(budget, words) } : budget;
  const { context, notice } = deliverOwed(workspace, session, rest, { isLastChance: !words });
  return { context: joinParagraphs(context, words), notice };
}

/** The work that has been left here since the start, which the conversation takes over. */
export function deliverHandoff(workspace: Workspace, session: Session): string {
  const thread = workspace.activeIn(session);
  const found = findHandoff(session, (key) => workspace.isOpen(key), { isNewOnly: true });
  claimHandoff(session, found);
  return plainText(renderHandoff(found, savedIn(startIn(workspace, thread, session.caller.host.budget), thread)));
}
