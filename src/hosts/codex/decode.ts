import { isReminder } from "../../context/guidance.ts";
import type { AgentEvent, StartEvent, ToolEvent } from "../../events/event.ts";
import type { Caller } from "../../session/caller.ts";
import { pathFrom } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import { type Payload, startCauseOf } from "../payload.ts";
import { filesInCommand, NATIVE_SHELL } from "../shell_files.ts";
import { typedIn } from "../typed.ts";
import { editsIn } from "../patch.ts";
import { exitCodeIn, folderOf, lastSummaryIn, modelWindowIn, openingOf } from "./rollout.ts";
import { configuredLimit } from "./window.ts";

export function decodeCodex(hook: string, payload: Payload, base: Caller): { caller: Caller; event?: AgentEvent } {
  const caller = {
    ...base,
    session: payload.name("session_id"),
    subagent: payload.name("agent_id"),
    cwd: payload.name("cwd"),
    transcript: payload.name("transcript_path"),
  };
  if (!caller.session) return { caller };
  const { transcript = "", subagent } = caller;
  const opening = hook === "session-start" || hook === "user-prompt" ? openingOf(transcript) : undefined;
  if (opening && !subagent) caller.attendance ??= { isAttended: opening.payload.source !== "exec" };
  const event = eventOf(hook, payload, caller);
  if (event?.kind === "beforeTool") {
    return { caller: { ...caller, homes: [folderOf(transcript) ?? [], caller.homes].flat() }, event };
  }
  if (event?.kind !== "toolUsed" || subagent) return { caller, event };
  // The folder that one command ran in says nothing of where the conversation is.
  const homes = [folderOf(transcript) ?? [], caller.homes, caller.cwd ?? []].flat();
  return { caller: { ...caller, cwd: undefined, homes }, event };
}

/** A start is reported only with the first prompt. */
function startOf(payload: Payload, rollout: string): StartEvent {
  const { timestamp = "", forked_from_id: predecessor } = openingOf(rollout)?.payload ?? {};
  const cause = startCauseOf(payload);
  // A later resume of a fork is no new fork.
  if (predecessor && (cause === "fork" || cause === "startup")) return { kind: "start", cause: "fork", predecessor };
  return { kind: "start", cause, begunAt: Date.parse(timestamp) || undefined };
}

function eventOf(hook: string, payload: Payload, caller: Caller): AgentEvent | undefined {
  const { transcript = "" } = caller;
  const turn = payload.name("turn_id");
  switch (hook) {
    case "session-start":
      return startOf(payload, transcript);
    case "user-prompt": {
      const typed = typedIn(payload.text("prompt") ?? "");
      return isReminder(typed) ? undefined : { kind: "prompt", turn, typed, endedTasks: [] };
    }
    case "tool-call":
      return { kind: "ownToolCall", call: payload.name("tool_use_id") ?? "" };
    case "before-tool":
      return beforeToolOf(payload);
    case "tool-used":
      return toolOf(payload, caller);
    case "subagent-start":
      return { kind: "subagentStart", type: payload.name("agent_type") ?? "" };
    case "pre-compact":
      // No hook can add to the summariser's instructions.
      return { kind: "beforeCompact", hasBrief: true };
    case "post-compact":
      return { kind: "afterCompact", summary: lastSummaryIn(transcript) };
    case "stop":
      return {
        kind: "turnEnd",
        turn,
        isContinuation: payload.flag("stop_hook_active"),
        answer: payload.text("last_assistant_message"),
        modelWindow: modelWindowIn(transcript),
        compactsAt: configuredLimit(),
      };
    case "session-end":
      return { kind: "end", reason: payload.name("reason") };
    default:
      throw new Problem("This version of ThreadMind has no such event.");
  }
}

/** An event has one entry of ours, so that Codex's trust in the user's own hooks, which goes by place, lasts. */
function beforeToolOf(payload: Payload): AgentEvent | undefined {
  const call = payload.name("tool_use_id");
  const [tool = "", text = ""] = [payload.name("tool_name"), payload.text("tool_input.command")];
  if (tool.startsWith("mcp__thread_mind__")) return { kind: "ownToolCall", call: call ?? "" };
  if (tool === "apply_patch") return { kind: "beforeTool", call, edits: editsIn(text) };
  return tool === "Bash" ? { kind: "beforeTool", call, command: { text, shell: NATIVE_SHELL } } : undefined;
}

/** Codex edits with patches, which may also go through the shell, and reads through the shell. */
function toolOf(payload: Payload, { cwd, transcript = "" }: Caller): ToolEvent {
  const call = payload.name("tool_use_id") ?? "";
  const tool = payload.name("tool_name");
  const text = payload.text("tool_input.command") ?? "";
  const output = payload.text("tool_response") ?? "";
  if (tool === "apply_patch" || (tool === "Bash" && /\bapply_patch\b/.test(text))) {
    const hasFailed = /^(?:Exit code: [1-9]|apply_patch.* failed)/.test(output);
    const edits = editsIn(text);
    const files = edits.map(({ file }) => pathFrom(cwd ?? Deno.cwd(), file));
    const written = edits.map((edit) => edit.text).join("\n");
    return { kind: "toolUsed", call, [hasFailed ? "read" : "edited"]: files, written };
  }
  if (tool !== "Bash") return { kind: "toolUsed", call };
  const read = filesInCommand(text, cwd);
  const code = exitCodeIn(transcript, call);
  if (code) return { kind: "toolUsed", call, read, command: { text, result: "failed", error: output } };
  return { kind: "toolUsed", call, read, command: { text, result: code === 0 ? "passed" : "result unknown" } };
}
