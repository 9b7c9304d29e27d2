import { restore as restoreVersion } from "../features/history/history.ts";
import { command, positiveInteger, print, terminalCaller } from "./terminal.ts";

export const restore = command("restore", "Bring back an earlier version, or a deleted thread", "restore api-routes 3")
  .argument("[thread]", "default: the active thread")
  .argument("[version]", "default: the latest that differs from what is there", positiveInteger)
  .action(async (thread: string | undefined, version: number | undefined) => {
    print(await restoreVersion(terminalCaller(), thread, version));
  });
