import { type Options, optionsFrom } from "../../session/options.ts";
import { variable } from "../../util/environment.ts";

/** The Claude Code process that ran this command. */
export function hostOfCommand(): number {
  return Number(variable("CLAUDE_PID")) || Deno.ppid;
}

/** A server is told nothing of its host, and a CLAUDE_PID that it inherits is some outer Claude Code's. */
export function hostOfServer(): number {
  return Deno.ppid;
}

/** Where to look for a store when the conversation's own directory has none, or isn't known. */
export function homes(roots: readonly string[] = []): string[] {
  const launched = variable("CLAUDE_PROJECT_DIR");
  return launched ? [launched, ...roots] : [...roots, "."];
}

/** A variable of the user's comes before the plugin's setting. Our server is given those under the same names. */
export function optionsOfEnvironment(): Options {
  return optionsFrom((name) => {
    return variable(`THREADMIND_${name.toUpperCase()}`) ?? variable(`CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`);
  });
}

export function isInPlugin(): boolean {
  return variable("CLAUDE_PLUGIN_ROOT") !== undefined;
}
