import type { Caller } from "../../session/caller.ts";
import { booleanOf, DEFAULT_OPTIONS, type OptionName, parseOption } from "../../session/options.ts";
import { homeFolder } from "../../store/user_folder.ts";
import { variable } from "../../util/environment.ts";
import { textOf } from "../../util/files.ts";
import { conform, parseJson } from "../../util/json.ts";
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
    option(name) {
      // Whoever keeps Claude Code from recording prompts doesn't want us to.
      if (name === "journal" && booleanOf(variable("CLAUDE_CODE_SKIP_PROMPT_HISTORY"))) return "false";
      return variable(`CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`);
    },
    isChosen: (name, value) =>
      way === "command" || parseOption(name, value) !== DEFAULT_OPTIONS[name] || isInConfig(name),
    attendance: attendance(way),
  };
}

/** A server gets an option's default too, so only Claude Code's settings tell whether it was set in `/config`. */
function isInConfig(name: OptionName): boolean {
  const folder = variable("CLAUDE_CONFIG_DIR") ?? `${homeFolder()}/.claude`;
  const { pluginConfigs } = conform(parseJson(textOf(`${folder}/settings.json`) ?? ""), { pluginConfigs: {} });
  return Object.entries(pluginConfigs).some(([plugin, config]) =>
    plugin.split("@")[0] === "thread-mind" && name in conform(config, { options: {} }).options
  );
}

/** Only a command hook is told outright. A server can go by how Claude Code was started. */
function attendance(way: "command" | "server"): Caller["attendance"] {
  const told = way === "command" ? booleanOf(variable("CLAUDE_CODE_SESSION_ATTENDED")) : undefined;
  if (told !== undefined) return { isAttended: told };
  const entry = variable("CLAUDE_CODE_ENTRYPOINT");
  return entry ? { isAttended: !entry.startsWith("sdk-"), isGuess: true } : undefined;
}
