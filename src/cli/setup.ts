import { userSettingsPath } from "../hosts/claude/install/installation.ts";
import { checkPlain } from "../hosts/claude/install/settings.ts";
import { planSetup, planUninstall } from "../hosts/claude/install/setup.ts";
import { explain, Problem } from "../util/problem.ts";
import { agrees, colour, command, print } from "./terminal.ts";

interface Options {
  yes?: boolean;
  uninstall?: boolean;
  permissions: boolean;
  statusLine: boolean;
}

export const setup = command("setup", "Install the plugin in Claude Code, or repair it", "setup", "setup --uninstall")
  .option("-y, --yes", "make every change without asking")
  .option("--no-permissions", "don't pre-allow the tools that read and save")
  .option("--no-status-line", "don't set the status line")
  .option("--uninstall", "undo it all; the memory in your repositories stays")
  .action((options: Options) => {
    const { yes, uninstall } = options;
    const steps = uninstall ? planUninstall() : planSetup(options);
    if (!steps.length) {
      return uninstall ? print("Setup has installed nothing here.") : conclude("ThreadMind is already set up.");
    }
    print(["This will:", ...steps.map(({ description }) => `- ${description}`)].join("\n"));
    if (!yes && !agrees("Go ahead?")) throw new Problem("Nothing was changed.", "--yes goes ahead without asking.");
    for (const step of steps) if (yes || !step.question || agrees(step.question)) step.run();
    if (uninstall) {
      return print("Removed. Your threads are untouched; `threadmind forget` erases a repository's private records.");
    }
    conclude(
      "Done. Start Claude Code, or run /reload-plugins in it. /thread-mind:init starts a project in a repository.",
    );
  });

function conclude(message: string): void {
  print(message);
  try {
    checkPlain(userSettingsPath());
  } catch (error) {
    print(`Warning: ${explain(error)}`, colour.yellow);
  }
}
