import { hasBrief } from "../../../plugin/hooks/brief.ts";
import { isSaveFirst } from "../../../plugin/hooks/shared.ts";
import type { Call } from "../../checks/judge.ts";
import type { AgentEvent, PromptEvent, ToolEvent } from "../../events/event.ts";
import type { Caller } from "../../session/caller.ts";
import type { Task } from "../../session/journal/entries.ts";
import { variable } from "../../util/environment.ts";
import { conform } from "../../util/json.ts";
import { Problem } from "../../util/problem.ts";
import { type Payload, startCauseOf } from "../payload.ts";
import { typedIn } from "../typed.ts";
import { HOOKS, WRITTEN_FIELDS } from "./hooks.ts";
import { answersIn, refusalsIn } from "./said.ts";

const TASKS = [{ id: "", type: "", status: "", description: "", command: "" }];

export function decode(hook: string, payload: Payload, base: Caller): { caller: Caller; event?: AgentEvent } {
  return isForeign(payload) ? { caller: base } : { caller: callerOf(payload, base), event: eventOf(hook, payload) };
}

/** Other agents, such as Cursor, run Claude Code's plugins with payloads of their own. */
function isForeign(payload: Payload): boolean {
  if (["conversation_id", "workspace_roots", "sessionId"].some((name) => payload.value(name) !== undefined)) {
    return true;
  }
  // Copilot CLI runs a project's hooks with our fields, and ignores what we answer. A shell inherits its variable.
  if (variable("COPILOT_CLI") && payload.value("timestamp")) return true;
  const event = payload.name("hook_event_name");
  return event !== undefined && !payload.name("session_id") && !HOOKS.some((hook) => hook.event === event);
}

/** The caller that a payload names. `base` has what the way in knows. */
export function callerOf(payload: Payload, base: Caller): Caller {
  return {
    ...base,
    session: payload.name("session_id") ?? base.session,
    subagent: payload.name("agent_id"),
    cwd: payload.name("cwd") ?? payload.name("workspace.current_dir"),
    transcript: payload.name("transcript_path"),
  };
}

function eventOf(hook: string, payload: Payload): AgentEvent {
  const call = payload.name("tool_use_id");
  switch (hook) {
    case "user-answered":
      return { kind: "toolUsed", call, said: answersIn(payload) };
    case "tool-batch":
      return { kind: "toolUsed", said: refusalsIn(payload) };
    case "session-start":
    case "session-start-2": {
      const cause = startCauseOf(payload);
      return { kind: "start", cause, part: hook === "session-start" ? 1 : 2, size: payload.number("context_tokens") };
    }
    case "user-prompt":
      return promptOf(payload);
    case "tool-call":
      return { kind: "ownToolCall", call: call ?? "" };
    case "before-tool":
      return { kind: "beforeTool", call, ...callOf(payload) };
    case "delegate": {
      const type = payload.name("tool_input.subagent_type") ?? "general-purpose";
      return { kind: "delegation", call, type, task: payload.text("tool_input.prompt") ?? "" };
    }
    case "subagent-start":
      return { kind: "subagentStart", type: payload.name("agent_type") ?? "" };
    case "file-read":
      return { kind: "toolUsed", call, read: filesOf(payload) };
    case "file-edited":
      // Settings that someone wrote by hand may send every file tool here.
      if (payload.name("tool_name") === "Read") return { kind: "toolUsed", call, read: filesOf(payload) };
      return { kind: "toolUsed", call, edited: filesOf(payload), written: writtenIn(payload) };
    case "branch-check":
      return { kind: "toolUsed", call, ...commandOf(payload) };
    case "stop":
      return {
        kind: "turnEnd",
        turn: payload.name("prompt_id"),
        isContinuation: payload.flag("stop_hook_active"),
        answer: payload.text("last_assistant_message"),
        tasks: runningTasksOf(payload),
        modelWindow: payload.number("context_window.context_window_size"),
      };
    case "pre-compact":
      // The mod may have put it in the summariser's instructions already.
      return { kind: "beforeCompact", hasBrief: hasBrief(payload.text("custom_instructions")) };
    case "post-compact":
      return { kind: "afterCompact", summary: summaryIn(payload.text("compact_summary") ?? "") };
    case "session-end":
      return { kind: "end", reason: payload.name("reason") };
    default:
      throw new Problem("This version of ThreadMind has no such event.");
  }
}

function promptOf(payload: Payload): PromptEvent {
  const text = typedIn(payload.text("prompt") ?? "");
  const isNotice = /^\s*<task-notification>/.test(text);
  const isOurs = isSaveFirst(text);
  const endedTasks = isNotice ? [...text.matchAll(/<task-id>([^<]+)/g)].map(([, id]) => id!) : [];
  return { kind: "prompt", turn: payload.name("prompt_id"), typed: isNotice || isOurs ? "" : text, endedTasks };
}

function filesOf(payload: Payload): string[] {
  const file = payload.name("tool_input.file_path") ?? payload.name("tool_input.notebook_path");
  return file ? [file] : [];
}

function callOf(payload: Payload): Call {
  const text = payload.text("tool_input.command");
  if (text) return { command: { text, shell: payload.name("tool_name") === "PowerShell" ? "powershell" : "posix" } };
  const replaced = payload.text("tool_input.old_string");
  return { edits: filesOf(payload).map((file) => ({ file, text: writtenIn(payload), replaced })) };
}

function writtenIn(payload: Payload): string | undefined {
  return WRITTEN_FIELDS.map((field) => payload.text(field)).find(Boolean);
}

/** What a shell or agent tool did. */
function commandOf(payload: Payload): Pick<ToolEvent, "command" | "task"> {
  const agent = payload.flag("tool_response.isAsync") ? payload.name("tool_response.agentId") : undefined;
  if (agent) return { task: taskOf(agent, "subagent", payload.text("tool_input.description") ?? "") };
  const text = payload.text("tool_input.command") ?? "";
  const shell = payload.name("tool_response.backgroundTaskId");
  if (shell) return { command: { text, result: "started in the background" }, task: taskOf(shell, "shell", text) };
  if (payload.name("hook_event_name") !== "PostToolUseFailure") return { command: { text, result: "passed" } };
  return { command: { text, result: "failed", error: payload.text("error") ?? "" } };
}

/** Undefined if the payload doesn't say. */
function runningTasksOf(payload: Payload): Task[] | undefined {
  const tasks = payload.json("background_tasks");
  if (!Array.isArray(tasks)) return undefined;
  return conform(tasks.slice(-20), TASKS).filter(({ id, status }) => id && ["running", "pending"].includes(status))
    .map(({ id, type, description, command }) => taskOf(id, type, command || description));
}

function taskOf(id: string, type: string, what: string): Task {
  return { task: id.slice(0, 100), text: `${type} ${id} (${what})` };
}

/** The summariser's raw reply has its reasoning too. */
function summaryIn(reply: string): string {
  const rest = reply.replace(/^\s*<analysis>.*?<\/analysis>/s, "");
  return (/<summary>(.*)<\/summary>/s.exec(rest)?.[1] ?? reply).trim();
}
