import { linkThread } from "../features/threads/threads.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const link = command("link", "Tie a thread to the current branch", "link api-routes")
  .argument("[thread]", "default: the active thread")
  .action(async (thread: string | undefined) => print(await linkThread(terminalCaller(), thread)));
