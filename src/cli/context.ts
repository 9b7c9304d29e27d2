import { Option } from "commander";
import { estimateTokens } from "../util/budget.ts";
import { budgetOf, getContext } from "../features/threads/read_context.ts";
import { colour, command, positiveInteger, print, printJson, terminalCaller } from "./terminal.ts";

export const context = command(
  "context",
  "Show a thread's summary with all that it inherits",
  "context api-routes",
  "context --start",
)
  .argument("[thread]", "default: the active thread")
  .option("--max-tokens <n>", "cut to about this size", positiveInteger)
  .addOption(new Option("--start", "exactly what a new conversation is given").conflicts("maxTokens"))
  .option("--json", "as JSON")
  .action((thread: string | undefined, options: { maxTokens?: number; start?: boolean; json?: boolean }) => {
    const caller = terminalCaller();
    const text = getContext(caller, thread, options.start ? caller.host.budget : budgetOf(options.maxTokens));
    if (options.json) printJson({ text, tokens: estimateTokens(text) });
    else print(text, (line) => line.startsWith("## Thread:") ? colour.bold(line) : line);
  });
