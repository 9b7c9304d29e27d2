import { CHECK_TIMEOUT_SECONDS } from "../../encode.ts";
import { ALLOWED_TOOLS, SERVER_VARIABLES } from "../../install/grants.ts";
import { hookCommandLine, type HookGroups } from "../../install/hook_entries.ts";
import { SERVER_NAME, withoutServer, withServer } from "../../install/server_entry.ts";
import { listAt, type Settings, valueAt, withoutEmpty, withValue } from "../../install/settings.ts";

const SERVER = ["mcp_servers", SERVER_NAME];

/** Without this, Codex moves a long context to a file and shows the model only a part. */
const WHOLE_CONTEXT = { additionalContextLimit: 0 };

/** Codex itself would wait ten minutes. A start after a clear may wait ten seconds for Codex's log. */
const PATIENCE_SECONDS = 30;

/** Codex asks for the user's trust again when any of this changes. Timeouts are in seconds. */
const CODEX_HOOKS = [
  { event: "SessionStart", name: "session-start", extra: WHOLE_CONTEXT },
  { event: "UserPromptSubmit", name: "user-prompt", extra: WHOLE_CONTEXT },
  {
    event: "PreToolUse",
    name: "before-tool",
    matcher: "^(Bash|apply_patch|mcp__thread_mind__.*)$",
    extra: { timeout: CHECK_TIMEOUT_SECONDS },
  },
  { event: "PostToolUse", name: "tool-used", extra: WHOLE_CONTEXT },
  { event: "SubagentStart", name: "subagent-start", extra: WHOLE_CONTEXT },
  { event: "PreCompact", name: "pre-compact" },
  { event: "PostCompact", name: "post-compact" },
  { event: "Stop", name: "stop" },
  { event: "SessionEnd", name: "session-end", extra: { timeout: 3 } },
];

export function codexHooks(program: string, os: string): HookGroups {
  return Object.fromEntries(CODEX_HOOKS.map(({ event, name, matcher, extra }) => {
    const command = hookCommandLine("posix", program, name, "codex");
    const commandWindows = os === "windows" ? hookCommandLine("powershell", program, name, "codex") : undefined;
    return [event, {
      matcher,
      hooks: [{ type: "command", command, commandWindows, timeout: PATIENCE_SECONDS, ...extra }],
    }];
  }));
}

export function withCodexServer(config: Settings, program: string): Settings {
  const variables = new Set([...listAt(config, ...SERVER, "env_vars"), ...SERVER_VARIABLES]);
  return withValue(withServer(config, "mcp_servers", program, "codex"), [...SERVER, "env_vars"], [...variables]);
}

/** A tool that the user has decided on stays as they have it. */
export function withApprovals(config: Settings): Settings {
  return ALLOWED_TOOLS.map(approvalPath).filter((path) => valueAt(config, ...path) === undefined)
    .reduce((result, path) => withValue(result, path, "approve"), config);
}

export function withoutCodexServer(config: Settings, original: Settings): Settings {
  let result = withoutServer(config, "mcp_servers", original);
  for (const path of ALLOWED_TOOLS.map(approvalPath)) {
    if (valueAt(result, ...path) !== "approve" || valueAt(original, ...path) !== undefined) continue;
    result = withoutEmpty(withValue(result, path, undefined), path, original);
  }
  const path = [...SERVER, "env_vars"];
  if (valueAt(result, ...path) === undefined) return result;
  const theirs = listAt(result, ...path).filter((name) =>
    !SERVER_VARIABLES.includes(String(name)) || listAt(original, ...path).includes(name)
  );
  return withoutEmpty(withValue(result, path, theirs), path, original);
}

export function approvalPath(tool: string): string[] {
  return [...SERVER, "tools", tool, "approval_mode"];
}
