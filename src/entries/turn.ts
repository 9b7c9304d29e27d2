import { onEnd } from "../events/end.ts";
import type { AgentEvent, Reply } from "../events/event.ts";
import { FROM_STORED } from "../events/from_stored.ts";
import { instantCommandIn, onPrompt } from "../events/prompt.ts";
import { onToolUsed } from "../events/tool_used.ts";
import { onTurnEnd } from "../events/turn_end.ts";
import type { Caller } from "../session/caller.ts";
import type { Budget } from "../util/budget.ts";
import type { Input } from "../util/stdio.ts";
import { announceCall } from "../workspace/identify.ts";
import { storedCommand } from "./stored.ts";

/** `threadmind hook <event>`, for those that come with every turn. */
export function run(input: Input, hook?: string, hostName?: string): Promise<never> {
  return storedCommand(handleTurn, input, hook, hostName);
}

function handleTurn(caller: Caller, event: AgentEvent, budget: Budget | undefined): Reply | Promise<Reply> | undefined {
  if (caller.subagent) return undefined;
  switch (event.kind) {
    case "prompt":
      return instantCommandIn(caller, event.typed) ? undefined : onPrompt(FROM_STORED, caller, event, budget);
    case "toolUsed":
      return onToolUsed(FROM_STORED, caller, event, budget);
    case "turnEnd":
      return onTurnEnd(FROM_STORED, caller, event);
    case "end":
      return onEnd(FROM_STORED, caller, event.reason);
    case "ownToolCall":
      announceCall(caller, event.call);
      return {};
    default:
      return undefined;
  }
}
