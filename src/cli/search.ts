import { drawFound, search as searchMemory } from "../operations/search.ts";
import { colour, command, positiveInteger, print, printJson, terminalCaller } from "./terminal.ts";

export const search = command(
  "search",
  "Search the threads, history, journal and compaction summaries",
  "search retry queue",
)
  .argument("<words...>")
  .option("--limit <n>", "at most this many results, up to 25 (default: 8)", positiveInteger)
  .option("--json", "as JSON")
  .action(async (words: string[], { limit, json }: { limit?: number; json?: boolean }) => {
    const found = await searchMemory(terminalCaller(), words.join(" "), limit);
    return json
      ? printJson(found)
      : print(drawFound(found, Infinity), (line) => line[0] === " " ? line : colour.dim(line));
  });
