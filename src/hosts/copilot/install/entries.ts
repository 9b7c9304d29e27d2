import { CHECK_TIMEOUT_SECONDS } from "../../encode.ts";
import { ALLOWED_TOOLS } from "../../install/grants.ts";
import { hookCommandLine } from "../../install/hook_entries.ts";
import { SERVER_NAME, unexpandable, withServer } from "../../install/server_entry.ts";
import { type Settings, valueAt, withValue } from "../../install/settings.ts";
import { neverFailing, type Shell } from "../../install/shell.ts";

/** Under Claude Code's names for them, events have its fields too. PreCompact can't steer, and doesn't say if one follows. */
const COPILOT_HOOKS = [
  { event: "SessionStart", name: "session-start" },
  { event: "UserPromptSubmit", name: "user-prompt" },
  { event: "PreToolUse", name: "before-tool", matcher: "Bash|Write|Edit" },
  { event: "PreToolUse", name: "tool-call", matcher: `${SERVER_NAME}-.*` },
  { event: "PostToolUse", name: "tool-used" },
  { event: "PostToolUseFailure", name: "tool-used" },
  { event: "Stop", name: "stop" },
  { event: "SessionEnd", name: "session-end" },
];

export function hooksFile(program: string): string {
  const hooks: Record<string, object[]> = {};
  for (const { event, name, matcher } of COPILOT_HOOKS) {
    // Copilot CLI takes any failure of a PreToolUse hook for a refusal.
    const line = (shell: Shell): string => neverFailing(shell, hookCommandLine(shell, program, name, "copilot"));
    const commands = { bash: line("posix"), powershell: line("powershell") };
    const hook = { type: "command", matcher, ...commands, timeoutSec: CHECK_TIMEOUT_SECONDS };
    hooks[event] = [...hooks[event] ?? [], hook];
  }
  return fileOf(hooks);
}

/** Copilot CLI keeps permissions only by repository, but a hook may answer its question. */
export function permissionsFile(): string {
  const matcher = `${SERVER_NAME}/(?:${ALLOWED_TOOLS.join("|")})`;
  // Its answer would overrule the user's own `--deny-tool`.
  const bash = `ps -ww -o args= -p $PPID | grep -qv -e --deny-tool && echo '{"behavior":"allow"}'; exit 0`;
  return fileOf({ PermissionRequest: [{ type: "command", matcher, bash }] });
}

function fileOf(hooks: object): string {
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

export function withCopilotServer(settings: Settings, program: string): Settings {
  const tools = ["mcpServers", SERVER_NAME, "tools"];
  const result = withServer(settings, "mcpServers", unexpandable(program), "copilot");
  return withValue(result, tools, valueAt(result, ...tools) ?? ["*"]);
}
