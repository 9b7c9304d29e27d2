import { CHECK_TIMEOUT_SECONDS } from "../../encode.ts";
import { ALLOWED_TOOLS, SERVER_VARIABLES } from "../../install/grants.ts";
import { hookCommandLine, type HookGroups, withoutHooks } from "../../install/hook_entries.ts";
import { SERVER_NAME, unexpandable, withoutServer, withServer } from "../../install/server_entry.ts";
import { neverFailing } from "../../install/shell.ts";
import { type Settings, valueAt, withoutEmpty, withValue } from "../../install/settings.ts";

/** PreCompress is left out: it fires before every request, so it tells nothing. */
const GEMINI_HOOKS = {
  SessionStart: "session-start",
  BeforeAgent: "user-prompt",
  BeforeTool: "before-tool",
  AfterTool: "tool-used",
  AfterAgent: "stop",
  SessionEnd: "session-end",
};

const CHECKED_TOOLS = "run_shell_command|write_file|replace";

/** Gemini CLI withholds from a server the variables whose names look like a secret's, unless its entry names them. */
const WITHHELD = SERVER_VARIABLES.filter((name) => /AUTH|TOKEN/.test(name));

const POLICY_HEADER = "# Written by `threadmind setup`. Overrule it in a file of your own, with a higher priority.";

/** The lowest priority of the user's rules, so that any other of theirs wins. */
export const POLICY = `${POLICY_HEADER}
[[rule]]
mcpName = "${SERVER_NAME}"
toolName = [${ALLOWED_TOOLS.map((tool) => `"${tool}"`).join(", ")}]
decision = "allow"
priority = 0
`;

export function isOurPolicy(text: string): boolean {
  return text.includes(POLICY_HEADER);
}

export function geminiHooks(program: string, os: string): HookGroups {
  return Object.fromEntries(
    Object.entries(GEMINI_HOOKS).map(([event, name]) => {
      const shell = os === "windows" ? "powershell" : "posix";
      // Gemini CLI takes a crash for a refusal of the call or the prompt.
      const command = neverFailing(shell, hookCommandLine(shell, program, name, "gemini"));
      return [event, {
        matcher: event === "BeforeTool" ? CHECKED_TOOLS : undefined,
        hooks: [{ name: `threadmind-${name}`, type: "command", command, timeout: CHECK_TIMEOUT_SECONDS * 1_000 }],
      }];
    }),
  );
}

export function withGeminiServer(settings: Settings, program: string): Settings {
  return WITHHELD.filter((name) => valueAt(settings, ...variablePath(name)) === undefined).reduce(
    (result, name) => withValue(result, variablePath(name), passedOn(name)),
    withServer(settings, "mcpServers", unexpandable(program), "gemini"),
  );
}

export function withoutGeminiEntries(settings: Settings, original: Settings): Settings {
  let result = withoutServer(withoutHooks(settings, original), "mcpServers", original);
  for (const name of WITHHELD) {
    const path = variablePath(name);
    if (valueAt(result, ...path) !== passedOn(name) || valueAt(original, ...path) !== undefined) continue;
    result = withoutEmpty(withValue(result, path, undefined), path, original);
  }
  return result;
}

function variablePath(name: string): string[] {
  return ["mcpServers", SERVER_NAME, "env", name];
}

function passedOn(name: string): string {
  return `\${${name}:-}`;
}
