import { storedStart } from "../context/start.ts";
import type { StartAccess } from "../events/access.ts";
import type { AgentEvent, Reply } from "../events/event.ts";
import { leaveToOthers } from "../events/no_project.ts";
import { onStart } from "../events/start.ts";
import type { Caller } from "../session/caller.ts";
import type { Budget } from "../util/budget.ts";
import type { Input } from "../util/stdio.ts";
import { Overview } from "../workspace/overview.ts";
import { storedCommand } from "./stored.ts";

/** Only a compaction has a further hook, to which something may be owed. */
const STORED: StartAccess<Overview> = {
  Open: Overview,
  outsideProjects: leaveToOthers,
  startIn: storedStart,
  deliverOwed: () => ({}),
};

/** `threadmind hook session-start`. */
export function run(input: Input, hook?: string, hostName?: string): Promise<never> {
  return storedCommand(handleStart, input, hook, hostName);
}

function handleStart(caller: Caller, event: AgentEvent, budget: Budget | undefined): Reply | undefined {
  if (event.kind !== "start" || event.cause === "compact" || caller.subagent) return undefined;
  return event.cause === "clear" && caller.host.shared ? undefined : onStart(STORED, caller, event, budget);
}
