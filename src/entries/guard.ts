import { rulesIn } from "../checks/rules.ts";
import { storedTriggers } from "../checks/stored_triggers.ts";
import { type GuardAccess, onBeforeTool } from "../events/before_tool.ts";
import type { AgentEvent, Reply } from "../events/event.ts";
import type { Caller } from "../session/caller.ts";
import { hasPersonalStore } from "../store/personal/folder.ts";
import type { Input } from "../util/stdio.ts";
import { announceCall } from "../workspace/identify.ts";
import { NotStored, Overview } from "../workspace/overview.ts";
import { storedCommand } from "./stored.ts";

const STORED: GuardAccess<Overview> = {
  Open: Overview,

  rulesIn(overview, session) {
    if (!storedTriggers(overview.store)) throw new NotStored();
    return rulesIn(overview, overview.activeIn(session));
  },

  ownRules() {
    if (hasPersonalStore()) throw new NotStored();
    return undefined;
  },
};

/** `threadmind hook before-tool`, for a call that a check may match. */
export function run(input: Input, hook?: string, hostName?: string): Promise<never> {
  return storedCommand(handleCall, input, hook, hostName);
}

function handleCall(caller: Caller, event: AgentEvent): Reply | Promise<Reply> | undefined {
  if (event.kind === "beforeTool") return onBeforeTool(STORED, caller, event);
  if (event.kind !== "ownToolCall") return undefined;
  announceCall(caller, event.call);
  return {};
}
