import type { ThreadFacts } from "../model/thread.ts";
import type { DeliveredItem } from "../session/delivered.ts";
import { noHandoff } from "../session/handoff/handoff.ts";
import { claimHandoff, findHandoff } from "../session/handoff/receive.ts";
import { renderHandoff, type Saved } from "../session/handoff/render.ts";
import { placeKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import type { Budget } from "../util/budget.ts";
import { digest, loose } from "../util/text.ts";
import type { Overview } from "../workspace/overview.ts";
import { SHORTCUTS, WHEN_TO_SAVE } from "./guidance.ts";
import { type EntryItem, renderContext, type Rendered, type RenderOptions } from "./render.ts";
import type { Start } from "./start.ts";
import { warningsFor } from "./warnings.ts";

export interface ContextRequest extends Pick<RenderOptions, "lead" | "isPartial"> {
  thread: ThreadFacts;
  start: Start;
  budget: Budget;
  /** Whether the conversation takes over the hand-off that it is shown. Merely reading claims nothing. */
  claimsHandoff?: boolean;
}

/** Renders a thread's context, with any hand-off, and records its items as delivered. */
export function deliverContext(overview: Overview, session: Session, request: ContextRequest): Rendered {
  const { thread, start, budget, isPartial } = request;
  const isActive = thread.id === overview.activeIn(session).id;
  const isWhole = request.claimsHandoff && !isPartial;
  const guidance = isWhole && session.caller.host.dropsInstructions ? [WHEN_TO_SAVE, SHORTCUTS] : [];
  const lead = [...guidance, ...request.lead ?? [], ...warningsFor([overview.config.damage])];
  const found = isActive ? findHandoff(session, (key) => overview.isOpen(key)) : noHandoff();
  const handoff = renderHandoff(found, savedIn(start, thread));
  const rendered = renderContext(start, budget, { lead, handoff, isPartial });
  if (request.claimsHandoff) claimHandoff(session, found);

  const { delivered } = session;
  const chain = overview.catalog.chainOf(thread.id);
  const isFirst = !delivered.place;
  if (isActive) delivered.arrive(placeKey(session.state), chain.map(({ id }) => overview.keyOf(id)));
  const sound = chain.filter(({ isDamaged }) => !isDamaged).map(({ id }) => overview.keyOf(id));
  delivered.add(deliveriesOf(overview, rendered.kept), sound);
  if (isActive) delivered.passOver(rendered.passed);
  if (isActive && isFirst && !rendered.owed.length) delivered.settle(memoryStamp(overview, session));
  return rendered;
}

export function deliveriesOf(overview: Overview, items: readonly Omit<EntryItem, "section">[]): DeliveredItem[] {
  return items.map(({ key, quote, thread }) => ({ key, quote, thread: thread && overview.keyOf(thread) }));
}

/** Whether the agent is owed nothing of the memory. */
export function isUpToDate(overview: Overview, session: Session): boolean {
  if (overview.catalog.isSmall) overview.confirm();
  return session.delivered.isSettledAt(memoryStamp(overview, session));
}

/** Differs whenever a conversation might be owed something new. */
export function memoryStamp({ catalog, project }: Overview, { state }: Session): string {
  return digest(JSON.stringify([placeKey(state), project.systemContext, catalog.stored.version, state.taskItems]));
}

export function savedIn(start: Start, active: ThreadFacts): Saved {
  const bare = (text: string): string => loose(text).replace(/[\s.!,]+$/, "");
  let rules: string[] | undefined;
  return {
    nextStepAt: start.hasNextSteps ? Date.parse(active.updatedAt) || 0 : undefined,
    hasRule(rule) {
      rules ??= start.rules.map(bare);
      const said = bare(rule);
      // The user's sentence may have a few words before the rule, such as "from now on".
      return rules.some((saved) => saved.includes(said) || (said.endsWith(saved) && said.length - saved.length < 20));
    },
  };
}
