import { deliverAllOwed } from "../context/owed.ts";
import type { Caller } from "../session/caller.ts";
import { prepared } from "../session/journal/prepare.ts";
import { journal } from "../session/journal/record.ts";
import { lookForCompaction, noteCut } from "../session/lifecycle.ts";
import { type Budget, roomAfter } from "../util/budget.ts";
import { joinLines, joinParagraphs } from "../util/text.ts";
import { ifProject } from "../workspace/open.ts";
import { onAfterCompact } from "./compaction.ts";
import type { AgentEvent, Reply } from "./event.ts";
import { FROM_THREADS } from "./from_threads.ts";
import { onStart } from "./start.ts";

/**
 * For a host that announces no change to its history, drops some context, or reports a start late: what the agent lacks
 * of a start, ahead of whatever this hook has to say.
 */
export function catchUp(caller: Caller, event: AgentEvent, budget: Budget | undefined): Reply {
  if (event.kind === "prompt" && event.start) return onStart(FROM_THREADS, caller, event.start, budget);
  if (!caller.host.transcript?.changesAfter || caller.subagent) return {};
  const isAtPrompt = event.kind === "prompt";
  const { summary, needsMemory, offset, said = [] } = ifProject(caller, (_, session) => {
    const sighting = lookForCompaction(session, { isAtPrompt });
    if (sighting.isCut) noteCut(session);
    return sighting;
  }) ?? {};
  const entries = prepared(caller, said.map((text) => ({ kind: "said", text })));
  if (entries.length) ifProject(caller, (_, session) => journal(session, entries));
  if (summary) onAfterCompact(caller, summary);
  if (needsMemory) return onStart(FROM_THREADS, caller, { kind: "start", cause: "compact", offset }, budget);
  return ifProject(caller, (workspace, session) => {
    return session.delivered.place ? {} : deliverAllOwed(workspace, session, budget);
  }) ?? {};
}

/** `answer` gives the hook's own reply. Where the host cuts what is over the budget, it gets only what is left. */
export function afterCatchingUp(
  caller: Caller,
  event: AgentEvent,
  budget: Budget | undefined,
  answer: (budget: Budget | undefined) => Reply,
): Reply {
  const first = catchUp(caller, event, budget);
  const isShared = budget && first.context && caller.host.cutsContext;
  const second = answer(isShared ? { ...budget, limit: Math.max(0, roomAfter(budget, first.context)) } : budget);
  return {
    ...second,
    context: joinParagraphs(first.context, second.context),
    notice: joinLines(first.notice, second.notice) || undefined,
  };
}
