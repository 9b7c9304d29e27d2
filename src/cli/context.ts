import { estimateTokens } from "../memory/budget.ts";
import { getContext } from "../operations/read_context.ts";
import { colour, command, positiveInteger, print, printJson, terminalCaller } from "./terminal.ts";

export const context = command("context", "Show what a new conversation is given", "context api-routes")
  .argument("[thread]", "default: the active thread")
  .option("--max-tokens <n>", "cut to about this size", positiveInteger)
  .option("--json", "as JSON")
  .action((thread: string | undefined, options: { maxTokens?: number; json?: boolean }) => {
    const text = getContext(terminalCaller(), thread, options.maxTokens);
    if (options.json) printJson({ text, tokens: estimateTokens(text) });
    else print(text, (line) => line.startsWith("## Thread:") ? colour.bold(line) : line);
  });
