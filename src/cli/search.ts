import { drawFound, search as searchMemory } from "../features/search/search.ts";
import { colour, command, positiveInteger, print, printJson, terminalCaller } from "./terminal.ts";

export const search = command(
  "search",
  "Search the threads, history, journal and compaction summaries",
  "search retry queue",
)
  .argument("[words...]")
  .option("--path <file>", "the items about this file")
  .option("--limit <n>", "at most this many results, up to 25 (default: 8)", positiveInteger)
  .option("--json", "as JSON")
  .action((words: string[], { path, limit, json }: { path?: string; limit?: number; json?: boolean }) => {
    if (!words.length && !path) search.error("error: give the words to search for, or --path");
    const found = searchMemory(terminalCaller(), { query: words.join(" "), path, limit });
    return json
      ? printJson(found)
      : print(drawFound(found, Infinity), (line) => line[0] === " " ? line : colour.dim(line));
  });
