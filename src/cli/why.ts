import { itemNoun } from "../markdown/sections.ts";
import { type TriedStop, tryCommand } from "../features/search/try_command.ts";
import { type Reason, why } from "../features/search/why.ts";
import { labelOfThread } from "../model/view.ts";
import { excerpt, joinLines } from "../util/text.ts";
import { colour, command, print, printJson, terminalCaller } from "./terminal.ts";

export const whyCommand = command(
  "why",
  "Show what would be recalled for a file or for some words, or the item with an id",
  "why src/api/routes.ts",
  "why retry failed webhooks",
  "why --command 'git push -f'",
)
  .argument("[file-or-words...]")
  .option("--command <line>", "show the checks that this shell command would meet, without running it")
  .option("--json", "as JSON")
  .action(async (words: string[], { json, command }: { json?: boolean; command?: string }) => {
    if (command !== undefined) {
      const stops = await tryCommand(terminalCaller(), command);
      return json ? printJson(stops) : print(stops.map(describeStop).join("\n") || "No check stops it.");
    }
    if (!words.length) whyCommand.error("error: missing required argument 'file-or-words'");
    const reasons = why(terminalCaller(), words.join(" "));
    if (json) return printJson(reasons);
    const text = reasons.map(describe).join("\n") || "Nothing would be recalled. `threadmind search` looks further.";
    print(text, (line) => line[0] === " " || !reasons.length ? line : colour.dim(line));
  });

function describe({ id, text, section, date, author, thread, paths, remarks, replaced }: Reason): string {
  const facts = [
    id,
    itemNoun(section),
    date?.slice(0, 10) ?? "undated",
    author,
    labelOfThread(thread),
    paths.join(", "),
    ...remarks,
  ];
  return joinLines(
    facts.filter(Boolean).join(" · "),
    `  ${text}`,
    ...replaced.map((old) => `  replaced: ${excerpt(old, 200)}`),
  );
}

function describeStop({ id, text, strict, act }: TriedStop): string {
  return `${id} · ${strict ? "strict" : "stops it once"}\n  ${text}\n  It ${act}.`;
}
