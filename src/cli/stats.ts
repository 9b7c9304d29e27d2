import { drawStats, statsOf } from "../features/status/stats.ts";
import { command, print, printJson, terminalCaller } from "./terminal.ts";

export const stats = command("stats", "Show when each thread was saved, and the size of recent conversations", "stats")
  .option("--json", "as JSON")
  .action(({ json }: { json?: boolean }) => {
    const caller = terminalCaller();
    const found = statsOf(caller);
    return json ? printJson(found) : print(drawStats(found, caller.clock(), Infinity));
  });
