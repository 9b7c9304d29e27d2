import { SAVE_FIRST } from "../../../plugin/hooks/shared.ts";
import type { Prompt } from "../../events/prompt.ts";
import type { Event } from "../../session/handoff/trail.ts";
import { conform, parseJson } from "../../util/json.ts";
import type { Payload } from "../payload.ts";

const TASKS = [{ id: "", type: "", status: "", description: "", command: "" }];

export function promptOf(payload: Payload): Prompt {
  const text = payload.text("prompt") ?? "";
  const isNotice = /^\s*<task-notification>/.test(text);
  const isOurs = Object.values(SAVE_FIRST).some((prompt) => text.includes(prompt));
  const endedTasks = isNotice ? [...text.matchAll(/<task-id>([^<]+)/g)].map(([, id]) => id!) : [];
  return { turn: payload.name("prompt_id"), typed: isNotice || isOurs ? "" : text, endedTasks };
}

/** What a shell or agent tool did. */
export function toolEventsOf(payload: Payload): Event[] {
  const command = payload.text("tool_input.command") ?? "";
  const shell = payload.name("tool_response.backgroundTaskId");
  const agent = payload.flag("tool_response.isAsync") ? payload.name("tool_response.agentId") : undefined;
  if (agent) return [{ kind: "task", ...taskOf(agent, "subagent", payload.text("tool_input.description") ?? "") }];
  const result = payload.name("hook_event_name") === "PostToolUseFailure" ? "failed" : "passed";
  if (!shell) return [{ kind: "command", text: command, result }];
  return [
    { kind: "command", text: command, result: "started in the background" },
    { kind: "task", ...taskOf(shell, "shell", command) },
  ];
}

/** Undefined if the payload doesn't say. */
export function runningTasksOf(payload: Payload): { task: string; text: string }[] | undefined {
  const given = payload.value("background_tasks");
  const tasks = typeof given === "string" ? parseJson(given) : given;
  if (!Array.isArray(tasks)) return undefined;
  return conform(tasks.slice(-20), TASKS).filter(({ id, status }) => id && ["running", "pending"].includes(status))
    .map(({ id, type, description, command }) => taskOf(id, type, command || description));
}

function taskOf(id: string, type: string, what: string): { task: string; text: string } {
  return { task: id.slice(0, 100), text: `${type} ${id} (${what})` };
}
