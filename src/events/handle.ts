import type { Caller } from "../session/caller.ts";
import { takeBack } from "../session/rewinds.ts";
import type { Budget } from "../util/budget.ts";
import { announceCall } from "../workspace/identify.ts";
import { ifProject } from "../workspace/open.ts";
import { onBeforeTool } from "./before_tool.ts";
import { afterCatchingUp, catchUp } from "./catch_up.ts";
import { onAfterCompact, onBeforeCompact } from "./compaction.ts";
import { keepEditText, withEditText } from "./edit_texts.ts";
import { onEnd } from "./end.ts";
import type { AgentEvent, Reply } from "./event.ts";
import { FROM_THREADS } from "./from_threads.ts";
import { GUARD_FROM_THREADS } from "./guard_threads.ts";
import { answerAtOnce } from "./instant.ts";
import { withPredecessor } from "./predecessor.ts";
import { onPrompt } from "./prompt.ts";
import { onStart } from "./start.ts";
import { onDelegation, onSubagentCompacted, onSubagentStart } from "./subagent.ts";
import { onToolUsed } from "./tool_used.ts";
import { onTurnEnd } from "./turn_end.ts";

/** `budget` is how much context the host takes with this event. Without one, what is owed stays owed. */
export async function handleEvent(caller: Caller, event: AgentEvent, budget: Budget | undefined): Promise<Reply> {
  switch (event.kind) {
    case "delegation":
      return onDelegation(caller, event);
    case "subagentStart":
      return onSubagentStart(caller, event, budget);
    case "start":
      if (caller.subagent) return event.cause === "compact" ? onSubagentCompacted(caller, event.part, budget) : {};
      return onStart(FROM_THREADS, caller, await withPredecessor(caller, event), budget);
    case "prompt": {
      const answer = await answerAtOnce(caller, event.typed);
      if (answer) return { answer };
      return afterCatchingUp(caller, event, budget, (rest) => onPrompt(FROM_THREADS, caller, event, rest));
    }
    case "beforeTool":
      keepEditText(event);
      return await onBeforeTool(GUARD_FROM_THREADS, caller, event);
    case "toolUsed": {
      const whole = withEditText(event);
      return afterCatchingUp(caller, whole, budget, (rest) => onToolUsed(FROM_THREADS, caller, whole, rest));
    }
    case "turnEnd":
      catchUp(caller, event, undefined);
      return onTurnEnd(FROM_THREADS, caller, event);
    case "beforeCompact":
      return onBeforeCompact(caller, event.hasBrief);
    case "afterCompact":
      return onAfterCompact(caller, event.summary);
    case "rewind":
      ifProject(caller, (_, session) => takeBack(session, event.since));
      return {};
    case "end":
      return onEnd(FROM_THREADS, caller, event.reason);
    case "ownToolCall":
      announceCall(caller, event.call);
      return {};
  }
}
