import { isReminder } from "../../context/guidance.ts";
import type { AgentEvent, ToolEvent } from "../../events/event.ts";
import type { Caller } from "../../session/caller.ts";
import type { ShellCommand } from "../../session/journal/entries.ts";
import { pathFrom } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { type Payload, startCauseOf } from "../payload.ts";
import { filesInCommand } from "../shell_files.ts";
import { wasStartedHeadless } from "./headless.ts";
import { compressionPoint } from "./window.ts";

/** A headless run puts the start's context before the prompt. Angle brackets inside it are escaped. */
const START_CONTEXT = /^\s*<hook_context>[^<]*<\/hook_context>\s*/;
/** What `@file` brings in. */
const REFERENCED = /\s*--- Content from referenced files ---[^]*$/;

export function decodeGemini(hook: string, payload: Payload, base: Caller): { caller: Caller; event?: AgentEvent } {
  const caller = {
    ...base,
    session: payload.name("session_id"),
    cwd: payload.name("cwd"),
    transcript: payload.name("transcript_path"),
  };
  if (!caller.session) return { caller };
  const isHeadless = hook === "session-start"
    ? !caller.attendance && wasStartedHeadless(caller.pid)
    : hook === "user-prompt" && START_CONTEXT.test(payload.text("prompt") ?? "");
  if (isHeadless) caller.attendance ??= { isAttended: false };
  return { caller, event: eventOf(hook, payload, caller) };
}

function eventOf(hook: string, payload: Payload, { cwd }: Caller): AgentEvent | undefined {
  switch (hook) {
    case "session-start":
      return { kind: "start", cause: startCauseOf(payload) };
    case "user-prompt": {
      const typed = (payload.text("prompt") ?? "").replace(START_CONTEXT, "").replace(REFERENCED, "");
      return isReminder(typed) ? undefined : { kind: "prompt", typed, endedTasks: [] };
    }
    case "tool-used":
      // Tool calls have no ids, so the time tells a repeated command from the same one.
      return { kind: "toolUsed", call: payload.name("timestamp"), ...effectOf(payload, cwd) };
    case "stop":
      return {
        kind: "turnEnd",
        isContinuation: payload.flag("stop_hook_active"),
        answer: payload.text("prompt_response"),
        compactsAt: compressionPoint(cwd),
      };
    case "session-end":
      return { kind: "end", reason: payload.name("reason") };
    default:
      throw new Problem("This version of ThreadMind has no such event.");
  }
}

function effectOf(payload: Payload, cwd = "."): Pick<ToolEvent, "read" | "edited" | "command"> {
  const file = payload.name("tool_input.file_path");
  const files = file ? [file] : [];
  const hasFailed = payload.value("tool_response.error") !== undefined;
  switch (payload.name("tool_name")) {
    case "read_file":
      return { read: files };
    case "write_file":
    case "replace":
      return hasFailed ? { read: files } : { edited: files };
    case "run_shell_command": {
      const command = commandOf(payload, hasFailed);
      return { command, read: filesInCommand(command.text, pathFrom(cwd, payload.name("tool_input.dir_path") ?? ".")) };
    }
    default:
      return {};
  }
}

/** The result follows the output, and names an exit code only if it isn't 0. */
function commandOf(payload: Payload, hasFailed: boolean): ShellCommand {
  const text = payload.text("tool_input.command") ?? "";
  const output = payload.text("tool_response.llmContent") ?? "";
  if (payload.flag("tool_input.is_background")) return { text, result: "started in the background" };
  const ending = output.trimEnd().split("\n").slice(-5).join("\n");
  if (hasFailed || /^(?:Exit Code: -?[1-9]|Signal: )/m.test(ending)) return { text, result: "failed", error: output };
  return { text, result: /^(?:<untrusted_context>\s*)?Output: /.test(output) ? "passed" : "result unknown" };
}
