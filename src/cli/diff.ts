import { type Differences, uncommittedMemory } from "../operations/diff.ts";
import { joinLines } from "../util/text.ts";
import { command, paintChange, print, printJson, terminalCaller } from "./terminal.ts";

export const diff = command("diff", "Show the memory that isn't committed yet, new notes included", "diff")
  .option("--json", "as JSON")
  .action(async ({ json }: { json?: boolean }) => {
    const found = await uncommittedMemory(terminalCaller());
    return json ? printJson(found) : print(describe(found) || "All the memory is committed.", paintChange);
  });

function describe({ threads, otherFiles }: Differences): string {
  return joinLines(
    ...threads.flatMap(({ thread, state, files, fields, added, removed }) => [
      `${thread} (${state}): ${files.length > 3 ? `${files.length} files` : files.join(", ")}`,
      ...fields.map((field) => `  ${field}`),
      ...removed.map(({ section, text }) => `  - ${section}: ${text}`),
      ...added.map(({ section, text }) => `  + ${section}: ${text}`),
    ]),
    otherFiles.length && `Also uncommitted: ${otherFiles.join(", ")}`,
  );
}
