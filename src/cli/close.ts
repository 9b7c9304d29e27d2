import type { Command } from "commander";
import type { Status } from "../model/thread.ts";
import { setStatus } from "../features/threads/set_status.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const done = closing(
  command("done", "Mark a thread done, without merging it", 'done "Shipped in 2.0"').argument("[reason...]"),
  "done",
);

export const abandon = closing(
  command("abandon", "Give up on a thread; its parent is told why", 'abandon "Redis needs a second server"')
    .argument("<reason...>"),
  "abandoned",
);

function closing(base: Command, status: Status): Command {
  return base.option("-t, --thread <id>", "default: the active thread")
    .action(async (words: string[], { thread }: { thread?: string }) => {
      print(await setStatus(terminalCaller(), status, thread, words.join(" ")));
    });
}
