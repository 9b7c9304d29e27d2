import { Option } from "commander";
import { changesSince } from "../features/diff/changed_threads.ts";
import { decidedAsMarkdown, decidedIn } from "../features/diff/decided.ts";
import { type Differences, differencesIn } from "../features/diff/diff.ts";
import { joinLines } from "../util/text.ts";
import { command, paintChange, print, printJson, terminalCaller } from "./terminal.ts";

interface Options {
  base?: string;
  markdown?: boolean;
  json?: boolean;
}

export const diff = command(
  "diff",
  "Show the memory that isn't committed yet, or what this branch has changed",
  "diff",
  "diff --base origin/main --markdown",
)
  .option("--base <ref>", "since this branch left that one, uncommitted changes included")
  .addOption(
    new Option("--markdown", "what was decided, superseded and retracted, for a pull request").conflicts("json"),
  )
  .option("--json", "as JSON")
  .action(({ base, markdown, json }: Options) => {
    const changes = changesSince(terminalCaller(), base);
    if (markdown) return print(decidedAsMarkdown(decidedIn(changes)) || "No decision, constraint or dead end changed.");
    const found = differencesIn(changes);
    if (json) return printJson(found);
    const nothing = base
      ? "This branch has not changed the memory."
      : "All the memory is committed. --base <ref> shows what this branch has changed.";
    print(describe(found, base ? "changed" : "uncommitted") || nothing, paintChange);
  });

function describe({ threads, otherFiles }: Differences, how: string): string {
  return joinLines(
    ...threads.flatMap(({ thread, state, files, fields, added, removed, warnings }) => [
      `${thread} (${state}): ${files.length > 3 ? `${files.length} files` : files.join(", ")}`,
      ...fields.map((field) => `  ${field}`),
      ...removed.map(({ section, text }) => `  - ${section}: ${text}`),
      ...added.map(({ section, text }) => `  + ${section}: ${text}`),
      ...warnings.map((warning) => `  Warning: ${warning}`),
    ]),
    otherFiles.length && `Also ${how}: ${otherFiles.join(", ")}`,
  );
}
