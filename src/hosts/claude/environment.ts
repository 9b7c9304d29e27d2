import { variable } from "../../util/environment.ts";
import type { Surroundings } from "../host.ts";

export function surroundings(way: "command" | "server"): Surroundings {
  // A server is told nothing of its host, and a CLAUDE_PID that it inherits is some outer Claude Code's.
  const told = way === "command" ? Number(variable("CLAUDE_PID")) : 0;
  return {
    pid: told || Deno.ppid,
    launchedIn: variable("CLAUDE_PROJECT_DIR"),
    isPlugin: variable("CLAUDE_PLUGIN_ROOT") !== undefined,
    isAgentShell: variable("CLAUDECODE") !== undefined,
    // The plugin gives our server its options under the names that hooks have them by.
    option: (name) => variable(`CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`),
  };
}
