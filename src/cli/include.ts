import { include as changeIncludes, type IncludeRequest, listIncludes } from "../features/projects/includes.ts";
import { audienceOption, checkIsUsersOwn, command, print, terminalCaller } from "./terminal.ts";

export const include = command(
  "include",
  "Let another repository's memory hold here too, read-only",
  "include ../team-rules",
  "include ~/notes --for me-everywhere",
)
  .argument("[folder]", "one that has a .threadmind folder; without it, lists what is included")
  .addOption(audienceOption("whom it holds for", ["team", "me", "me-everywhere"]))
  .option("--remove", "stop including it")
  .action(async (folder: string | undefined, options: Omit<IncludeRequest, "folder">) => {
    if (!folder?.trim() && (options.remove || options.for)) include.error("error: name the folder");
    if (!options.remove) checkIsUsersOwn(options.for);
    const caller = terminalCaller();
    print(folder?.trim() ? await changeIncludes(caller, { folder, ...options }) : listIncludes(caller));
  });
