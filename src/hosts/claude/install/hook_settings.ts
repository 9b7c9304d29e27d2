import { OPTION_NAMES } from "../../../session/options.ts";
import { SERVER_VARIABLES } from "../../install/grants.ts";
import { CALLER_FIELDS, type ClaudeHook, HOOKS, OUR_TOOLS } from "../hooks.ts";

type HookSettings = Record<string, { matcher?: string; hooks: object[] }[]>;

export const PLUGIN_TOOLS = "mcp__plugin_thread-mind_thread-mind__";

/** The plugin's hooks.json. A hook calls the running server where there is one, which starts no process. */
export function pluginHooks(): { modules: string[]; hooks: HookSettings } {
  const hooks: HookSettings = {};
  for (const hook of HOOKS) {
    const entries = hooks[hook.event] ??= [];
    const matcher = hook.split?.server ?? hook.matcher?.replace(OUR_TOOLS, PLUGIN_TOOLS);
    entries.push({ matcher, hooks: [toolCall(hook)] });
    if (hook.split) entries.push({ matcher: hook.split.command, hooks: [commandCall(hook)] });
  }
  return { modules: ["./register.tsx"], hooks };
}

const VARIABLES = [...SERVER_VARIABLES, "CLAUDE_CODE_SKIP_PROMPT_HISTORY"];

/** The plugin's .mcp.json. */
export function pluginServer(): object {
  const env = Object.fromEntries([
    ["THREADMIND_HOOKS", "1"],
    ...OPTION_NAMES.map((name) => [`CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`, `\${user_config.${name}}`]),
    ...VARIABLES.map((name) => [name, `\${${name}:-}`]),
  ]);
  return { mcpServers: { "thread-mind": { command: "threadmind", args: ["mcp"], env } } };
}

/** The settings that do the plugin's work without it. */
export function settingsWithoutPlugin(): object {
  const hooks: HookSettings = {};
  for (const hook of HOOKS) {
    const entries = hooks[hook.event] ??= [];
    const call = hook.event === "PreToolUse" ? harmlessCall(hook) : commandCall(hook);
    entries.push({ matcher: hook.matcher?.replace(OUR_TOOLS, "mcp__thread-mind__"), hooks: [call] });
  }
  const statusLine = { type: "command", command: "threadmind status-line" };
  return { enabledMcpjsonServers: ["thread-mind"], statusLine, hooks };
}

function commandCall({ name }: ClaudeHook): object {
  return { type: "command", command: "threadmind", args: ["hook", name] };
}

/** Copilot CLI runs these settings too, and refuses a tool call if its hook fails, as it does without the executable. */
function harmlessCall({ name, timeout }: ClaudeHook): object {
  return { type: "command", command: `threadmind hook ${name} || true`, timeout };
}

function toolCall({ name, fields, timeout }: ClaudeHook): object {
  const passed = [...CALLER_FIELDS, ...fields].map((path) => [path.split(".").at(-1), `\${${path}}`]);
  const input = { event: name, ...Object.fromEntries(passed) };
  return { type: "mcp_tool", server: "plugin:thread-mind:thread-mind", tool: "threadmind_hook", input, timeout };
}
