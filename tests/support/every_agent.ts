// All the agents behind one face, for the scenes that each must play.
import { startClaude } from "./claude.ts";
import { textOf, TOOL } from "./model.ts";
import { CODEX, connected, COPILOT, GEMINI, OPENCODE, PI, withTurns } from "./other_agents.ts";
import { startTerminal } from "./terminal_ui.ts";

export const CLAUDE = {
  name: "claude",
  title: "Claude Code",
  shell: (command) => ({ tool: "Bash", input: { command } }),
  read: (file_path) => ({ tool: "Read", input: { file_path } }),
  write: (file_path, line = "new") => ({ tool: "Write", input: { file_path, content: `${line}\n` } }),
  edit: (file_path, old_string, new_string) => ({ tool: "Edit", input: { file_path, old_string, new_string } }),
  ours: (tool, input) => ({ tool: TOOL + tool, input }),
  delegate: (prompt) => [{
    tool: "Agent",
    input: { description: "A part", prompt, subagent_type: "general-purpose", run_in_background: false },
  }],
  nearlyFull: 300_000,
  compact: "/compact",
  clear: "/clear",
};

export const OTHERS = [CODEX, GEMINI, COPILOT, PI, OPENCODE];
export const AGENTS = [CLAUDE, ...OTHERS];

/** As `connected`. Claude Code gets the plugin from this checkout: its `setup` has tests of its own. */
export function start(agent, repo) {
  if (agent !== CLAUDE) return connected(agent, repo);
  return {
    textOf,
    async run(prompt, replies = []) {
      const claude = startClaude(repo);
      const result = await claude.say(prompt, ...replies);
      await claude.end();
      return result;
    },
    open: async (options) => withTurns(await startTerminal(repo, options), textOf),
  };
}
