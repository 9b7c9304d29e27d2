import { mergeThread } from "../features/threads/merge.ts";
import { command, print, terminalCaller, textFrom } from "./terminal.ts";

export const merge = command(
  "merge",
  "Finish a thread: its decisions, constraints and dead ends join its parent",
  "merge api",
)
  .argument("[thread]", "default: the active thread")
  .option("--parent-summary <text>", "rewrite the parent as this instead; - reads stdin")
  .action(async (thread: string | undefined, { parentSummary }: { parentSummary?: string }) => {
    print(await mergeThread(terminalCaller(), thread, await textFrom(parentSummary ? [parentSummary] : [])));
  });
