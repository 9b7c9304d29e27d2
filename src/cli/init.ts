import { findSources } from "../features/import/sources.ts";
import { createProject } from "../features/projects/projects.ts";
import { listWithin } from "../util/text.ts";
import { requireStore } from "../workspace/access.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const init = command("init", "Start a project in this repository", 'init "Recipe Box" --team')
  .argument("[title...]", "default: the folder's name")
  .option("--team", "protect each thread from being rewritten by anyone but its author")
  .option("--local", "keep the memory out of git, in this clone only")
  .option("--system-context <text>", "text that every thread is given")
  .action(async (words: string[], options: { team?: boolean; local?: boolean; systemContext?: string }) => {
    const title = words.length ? words.join(" ") : undefined;
    const mode = options.team ? "team" : "solo";
    const caller = terminalCaller();
    print(await createProject(caller, { ...options, title, mode, isOnce: true }));
    const folders = findSources(requireStore(caller).checkout).map(({ folder }) => folder);
    if (folders.length) print(`\`threadmind import\` can bring in ${listWithin(folders, 200)}.`);
  });
