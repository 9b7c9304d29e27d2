import type { Call } from "../../checks/judge.ts";
import { isReminder } from "../../context/guidance.ts";
import type { AgentEvent, StartEvent, ToolEvent } from "../../events/event.ts";
import { latestCallOf } from "../../session/announced_calls.ts";
import type { Caller } from "../../session/caller.ts";
import { readConversation } from "../../session/conversation.ts";
import type { ShellCommand } from "../../session/journal/entries.ts";
import { readProcess } from "../../session/processes.ts";
import { storeOf } from "../../workspace/access.ts";
import { argumentsOf, isPipedTo } from "../agent_process.ts";
import { editsIn } from "../patch.ts";
import type { Payload } from "../payload.ts";
import { NATIVE_SHELL } from "../shell_files.ts";
import { effectOf } from "../tool_effect.ts";
import { originalOf } from "./event_log.ts";
import { copilotHome } from "./home.ts";
import { typedInCopilot } from "./typed.ts";

export function decodeCopilot(hook: string, payload: Payload, base: Caller): { caller: Caller; event?: AgentEvent } {
  const session = sessionOf(payload);
  if (!session) return { caller: base };
  const transcript = `${copilotHome()}/session-state/${session}/events.jsonl`;
  const caller: Caller = { ...base, session, subagent: payload.name("agent_id"), cwd: payload.name("cwd"), transcript };
  // The first prompt's hook runs alongside the start's. Whichever comes first makes the start.
  const isStart = hook === "session-start" || (hook === "user-prompt" && isUnknown(caller));
  if (isStart) caller.attendance ??= { isAttended: !wasStartedHeadless(caller.pid) };
  return { caller, event: eventOf(hook, payload, caller, isStart ? startOf(payload, caller) : undefined) };
}

function isUnknown(caller: Caller): boolean {
  const store = caller.subagent ? undefined : storeOf(caller);
  return store !== undefined && !readConversation(store, caller.session);
}

/** A subagent's own events have its id as the session's. */
export function sessionOf(payload: Payload): string | undefined {
  return payload.name("parent_agent_id") ?? payload.name("session_id");
}

function eventOf(hook: string, payload: Payload, caller: Caller, start?: StartEvent): AgentEvent | undefined {
  // Tool calls have no ids, so the time tells a repeated command from the same one.
  const call = payload.name("timestamp");
  switch (hook) {
    case "session-start":
      return start;
    case "user-prompt": {
      const typed = typedInCopilot(payload.text("prompt") ?? "");
      if (caller.subagent) return { kind: "subagentStart", type: payload.name("agent_type") ?? "", task: typed };
      return isReminder(typed) ? undefined : { kind: "prompt", typed, endedTasks: [], start };
    }
    case "tool-call":
      return { kind: "ownToolCall", call: latestCallOf(caller.pid) };
    case "before-tool":
      return { kind: "beforeTool", call, ...callOf(payload) };
    case "tool-used":
      return { kind: "toolUsed", call, ...toolOf(payload, caller) };
    case "stop":
      return { kind: "turnEnd", isContinuation: payload.flag("stop_hook_active") };
    case "session-end":
      return { kind: "end", reason: payload.name("reason") };
    default:
      return undefined;
  }
}

/** A clear is reported as an end and then a new start, in the same process. A fork is reported as a resume. */
function startOf(payload: Payload, caller: Caller): StartEvent {
  const first = { kind: "start", isOnlyFirst: true } as const;
  const original = originalOf(caller.transcript ?? "");
  if (original) return { ...first, cause: "fork", predecessor: original };
  if (payload.name("source") === "resume") return { kind: "start", cause: "resume" };

  const store = storeOf(caller);
  const before = store && readConversation(store, readProcess(store, caller.pid)?.session);
  const wasCleared = before?.hasEnded && before.hostName === caller.host.name && caller.attendance?.isAttended;
  return wasCleared ? { ...first, cause: "clear", predecessor: before.id } : { ...first, cause: "startup" };
}

function wasStartedHeadless(pid: number | undefined): boolean {
  const words = argumentsOf(pid);
  if (!words.some((word) => /(?:^|\/)copilot$/.test(word))) return false;
  const flag = words.find((word) => ["-p", "--prompt", "-i", "--interactive", "--acp", "--server"].includes(word));
  return flag ? flag === "-p" || flag === "--prompt" : isPipedTo(pid);
}

/** A GPT model edits with a patch, which is then the whole input. */
function callOf(payload: Payload): Call {
  const tool = payload.name("tool_name");
  const [text, file] = [payload.text("tool_input.command"), payload.name("tool_input.path")];
  if (tool === "Bash") return text ? { command: { text, shell: NATIVE_SHELL } } : {};
  if (tool !== "Write" && tool !== "Edit") return {};
  if (!file) return { edits: editsIn(payload.text("tool_input") ?? "") };
  const written = payload.text("tool_input.file_text") ?? payload.text("tool_input.new_str");
  return { edits: [{ file, text: written, replaced: payload.text("tool_input.old_str") }] };
}

function toolOf(payload: Payload, { cwd }: Caller): Partial<ToolEvent> {
  const file = payload.name("tool_input.path");
  if (payload.name("tool_name") === "Read") return { read: file ? [file] : [] };
  const error = payload.text("error");
  const output = error ?? payload.text("tool_result.text_result_for_llm") ?? "";
  return effectOf(callOf(payload), { cwd, output, result: error ? "failed" : resultIn(output) });
}

/** A command that fails is a success to Copilot CLI. One that is still running has no exit code yet. */
function resultIn(output: string): ShellCommand["result"] {
  const code = /exit code (-?\d+)>\s*$/.exec(output.slice(-100))?.[1];
  return code === undefined ? "result unknown" : code === "0" ? "passed" : "failed";
}
