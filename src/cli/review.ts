import { Option } from "commander";
import { drawFinding, review, SHORT_LIST, shortList } from "../features/review/review.ts";
import { joinLines, joinParagraphs, plural } from "../util/text.ts";
import { authorIn } from "../workspace/writer.ts";
import { colour, command, positiveInteger, print, printJson, terminalCaller } from "./terminal.ts";

export const reviewCommand = command(
  "review",
  "List the memory that needs a look, worst first",
  "review",
  "review --all",
)
  .option("-n, --limit <count>", `how many findings to show (default: ${SHORT_LIST})`, positiveInteger)
  .addOption(new Option("--all", "show every finding").conflicts("limit"))
  .option("--json", "as JSON, with every finding unless --limit is given")
  .action(async ({ limit, all, json }: { limit?: number; all?: boolean; json?: boolean }) => {
    const caller = terminalCaller();
    const { findings, warnings } = review(caller, await authorIn(caller));
    const shown = shortList(findings, limit ?? (all || json ? Infinity : SHORT_LIST));
    if (json) return printJson({ total: findings.length, findings: shown, warnings });
    const rest = shown.length < findings.length ? `, of which ${shown.length} are shown; --all shows the rest` : "";
    const tally = findings.length
      ? `${plural(findings.length, "finding")}${rest}. Nothing was changed.`
      : "Nothing needs a look.";
    const text = joinParagraphs(joinLines(...warnings), shown.map(drawFinding).join("\n\n"), tally);
    print(text, (line) => /^\d+\. /.test(line) ? colour.bold(line) : line);
  });
