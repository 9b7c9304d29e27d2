import type { Call } from "../../checks/judge.ts";
import { isReminder } from "../../context/guidance.ts";
import type { AgentEvent, ToolEvent } from "../../events/event.ts";
import type { Caller } from "../../session/caller.ts";
import type { ShellCommand } from "../../session/journal/entries.ts";
import { pathFrom } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { type Payload, startCauseOf } from "../payload.ts";
import { filesInCommand, NATIVE_SHELL } from "../shell_files.ts";
import { typedIn } from "../typed.ts";
import { commandBehind } from "./commands.ts";
import { wasStartedHeadless } from "./headless.ts";
import { compressionPoint } from "./window.ts";

/** A headless run puts the start's context before the prompt. Angle brackets inside it are escaped. */
const START_CONTEXT = /^\s*<hook_context>[^<]*<\/hook_context>\s*/;
/** What `@file` brings in. */
const REFERENCED = /\s*--- Content from referenced files ---[^]*$/;

export function decodeGemini(hook: string, payload: Payload, base: Caller): { caller: Caller; event?: AgentEvent } {
  const caller: Caller = {
    ...base,
    session: payload.name("session_id"),
    cwd: payload.name("cwd"),
    transcript: payload.name("transcript_path"),
  };
  if (!caller.session) return { caller };
  const isHeadless = hook === "session-start"
    ? wasStartedHeadless(caller.pid)
    : hook === "user-prompt" && START_CONTEXT.test(payload.text("prompt") ?? "");
  if (isHeadless) caller.attendance ??= { isAttended: false };
  // A tool's result may be a subagent's, and is cut short once the history is long.
  caller.mayLoseContext = hook === "tool-used";
  return { caller, event: eventOf(hook, payload, caller, { isHeadless }) };
}

function eventOf(hook: string, payload: Payload, caller: Caller, { isHeadless = false }): AgentEvent | undefined {
  const { cwd } = caller;
  switch (hook) {
    case "session-start": {
      // After a clear or a resume, context is dropped. A headless run puts it before the prompt, and a later resume
      // then drops the two together.
      const cause = startCauseOf(payload);
      const takesNoContext = isHeadless || cause === "clear" || cause === "resume";
      return { kind: "start", cause, takesNoContext, mayComeLate: cause === "startup" };
    }
    case "user-prompt": {
      const sent = typedIn((payload.text("prompt") ?? "").replace(START_CONTEXT, "").replace(REFERENCED, ""));
      return isReminder(sent) ? undefined : { kind: "prompt", typed: typedFor(sent, caller), endedTasks: [] };
    }
    case "before-tool":
      return { kind: "beforeTool", ...callOf(payload) };
    case "tool-used":
      // Tool calls have no ids, so the time tells a repeated command from the same one.
      return {
        kind: "toolUsed",
        call: payload.name("timestamp"),
        takesNoContext: hasFailed(payload),
        ...effectOf(payload, cwd),
      };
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

/** A custom command's template is not the user's words, unless it only spells one of our commands. */
function typedFor(sent: string, { transcript, clock, pid }: Caller): string {
  const command = transcript && !/^\s*tm:/i.test(sent) && commandBehind(sent, transcript, clock());
  return command && !wasStartedHeadless(pid) ? command : sent;
}

/** The model then gets the error alone. */
function hasFailed(payload: Payload): boolean {
  return payload.value("tool_response.error") !== undefined;
}

function effectOf(payload: Payload, cwd = "."): Pick<ToolEvent, "read" | "edited" | "written" | "command"> {
  const file = payload.name("tool_input.file_path");
  const files = file ? [file] : [];
  switch (payload.name("tool_name")) {
    case "read_file":
      return { read: files };
    case "write_file":
    case "replace":
      return hasFailed(payload) ? { read: files } : { edited: files, written: writtenIn(payload) };
    case "run_shell_command": {
      const command = commandOf(payload);
      return { command, read: filesInCommand(command.text, pathFrom(cwd, payload.name("tool_input.dir_path") ?? ".")) };
    }
    default:
      return {};
  }
}

function callOf(payload: Payload): Call {
  const [text, file] = [payload.text("tool_input.command"), payload.name("tool_input.file_path")];
  const tool = payload.name("tool_name");
  if (tool === "run_shell_command" && text) {
    return { command: { text, shell: NATIVE_SHELL, folder: payload.name("tool_input.dir_path") } };
  }
  const replaced = payload.text("tool_input.old_string");
  return file && (tool === "write_file" || tool === "replace")
    ? { edits: [{ file, text: writtenIn(payload), replaced }] }
    : {};
}

function writtenIn(payload: Payload): string | undefined {
  return payload.text("tool_input.content") ?? payload.text("tool_input.new_string");
}

/** The result follows the output, and names an exit code only if it isn't 0. */
function commandOf(payload: Payload): ShellCommand {
  const text = payload.text("tool_input.command") ?? "";
  const output = payload.text("tool_response.llmContent") ?? "";
  if (payload.flag("tool_input.is_background")) return { text, result: "started in the background" };
  const ending = output.trimEnd().split("\n").slice(-5).join("\n");
  if (hasFailed(payload) || /^(?:Exit Code: -?[1-9]|Signal: )/m.test(ending)) {
    return { text, result: "failed", error: output };
  }
  return { text, result: /^(?:<untrusted_context>\s*)?Output: /.test(output) ? "passed" : "result unknown" };
}
