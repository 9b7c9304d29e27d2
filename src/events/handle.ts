import type { Caller } from "../session/caller.ts";
import type { Budget } from "../util/budget.ts";
import { announceCall } from "../workspace/identify.ts";
import { catchUp, joinReplies } from "./catch_up.ts";
import { onAfterCompact, onBeforeCompact } from "./compaction.ts";
import { onEnd } from "./end.ts";
import type { AgentEvent, Reply } from "./event.ts";
import { answerAtOnce, onPrompt } from "./prompt.ts";
import { onStart } from "./start.ts";
import { FROM_THREADS } from "./start_sources.ts";
import { onDelegation, onSubagentCompacted, onSubagentStart } from "./subagent.ts";
import { onToolUsed } from "./tool_used.ts";
import { onTurnEnd } from "./turn_end.ts";

/** `budget` is how much context the host takes with this event. Without one, what is owed stays owed. */
export async function handleEvent(caller: Caller, event: AgentEvent, budget: Budget | undefined): Promise<Reply> {
  switch (event.kind) {
    case "delegation":
      return onDelegation(caller, event);
    case "subagentStart":
      return onSubagentStart(caller, event.type, budget);
    case "start":
      if (caller.subagent) return event.cause === "compact" ? onSubagentCompacted(caller, event.part, budget) : {};
      return onStart(FROM_THREADS, caller, event, budget);
    case "prompt": {
      const answer = await answerAtOnce(caller, event.typed);
      if (answer) return { answer };
      return joinReplies(catchUp(caller, event, budget), await onPrompt(caller, event, budget));
    }
    case "toolUsed":
      return joinReplies(catchUp(caller, event, budget), await onToolUsed(caller, event, budget));
    case "turnEnd":
      catchUp(caller, event, undefined);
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
