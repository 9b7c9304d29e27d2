import type { Budget } from "../memory/budget.ts";
import type { Caller } from "../session/caller.ts";
import { explain } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import { announceCall } from "../workspace/identify.ts";
import { onAfterCompact, onBeforeCompact } from "./compaction.ts";
import { onEnd } from "./end.ts";
import type { AgentEvent, Reply } from "./event.ts";
import { onPrompt } from "./prompt.ts";
import { onStart } from "./start.ts";
import { onDelegation, onSubagentCompacted, onSubagentStart } from "./subagent.ts";
import { onToolUsed } from "./tool_used.ts";
import { onTurnEnd } from "./turn_end.ts";

/** `budget` is how much context the host takes with this event. Without one, what is owed stays owed. */
export function handleEvent(caller: Caller, event: AgentEvent, budget: Budget | undefined): Reply | Promise<Reply> {
  switch (event.kind) {
    case "delegation":
      return onDelegation(caller, event);
    case "subagentStart":
      return onSubagentStart(caller, event.type, budget);
    case "start":
      if (caller.subagent) return event.cause === "compact" ? onSubagentCompacted(caller, event.part, budget) : {};
      return onStart(caller, event, budget);
    case "prompt":
      return onPrompt(caller, event, budget);
    case "toolUsed":
      return onToolUsed(caller, event, budget);
    case "turnEnd":
      return onTurnEnd(caller, event);
    case "beforeCompact":
      return onBeforeCompact(caller, event.hasBrief);
    case "afterCompact":
      return onAfterCompact(caller, event.summary);
    case "end":
      return onEnd(caller, event.reason);
    case "ownToolCall":
      announceCall(caller, event.call);
      return {};
  }
}

/** What to say all the same when an event could not be handled. */
export function replyToFailure(event: AgentEvent, error: unknown): Reply {
  if (event.kind === "beforeCompact") return { needsBrief: !event.hasBrief };
  if (event.kind !== "start" || event.cause === "compact") return {};
  return { notice: `ThreadMind could not load its memory. ${excerpt(explain(error), 600)}` };
}
