import { createThread } from "../features/threads/threads.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const create = command("create", "Start a thread and make it active", 'create "API routes" --parent main')
  .argument("<title...>")
  .option("--parent <thread>", "default: the active thread")
  .action(async (words: string[], options: { parent?: string }) => {
    print(await createThread(terminalCaller(), words.join(" "), options.parent));
  });
