import type { SetupOptions } from "../hosts/host.ts";
import { DEFAULT_HOST } from "../hosts/registry.ts";
import { Problem } from "../util/problem.ts";
import { agrees, colour, command, print } from "./terminal.ts";

interface Options extends SetupOptions {
  yes?: boolean;
  uninstall?: boolean;
}

export const setup = command("setup", "Connect ThreadMind to your agent, or repair that", "setup", "setup --uninstall")
  .option("-y, --yes", "make every change without asking")
  .option("--no-permissions", "don't pre-allow the tools that read and save")
  .option("--no-status-line", "don't set the status line")
  .option("--uninstall", "undo it all; the memory in your repositories stays")
  .action(async (options: Options) => {
    const installer = await DEFAULT_HOST.installer();
    const conclude = (message: string): void => {
      print(message);
      for (const warning of installer.warnings()) print(`Warning: ${warning}`, colour.yellow);
    };
    const { yes, uninstall } = options;
    const steps = uninstall ? installer.planUninstall() : installer.planSetup(options);
    if (!steps.length) {
      return uninstall ? print("Setup has installed nothing here.") : conclude("ThreadMind is already set up.");
    }
    print(["This will:", ...steps.map(({ description }) => `- ${description}`)].join("\n"));
    if (!yes && !agrees("Go ahead?")) throw new Problem("Nothing was changed.", "--yes goes ahead without asking.");
    for (const step of steps) if (yes || !step.question || agrees(step.question)) step.run();
    if (uninstall) {
      return print("Removed. Your threads are untouched; `threadmind forget` erases a repository's private records.");
    }
    conclude(`Done. ${installer.nextStep}`);
  });
