import { type ListedItem, listItems } from "../features/items/list_items.ts";
import { describeCheck } from "../model/check.ts";
import { labelOfThread } from "../model/view.ts";
import { listWithin } from "../util/text.ts";
import { colour, command, print, printJson, terminalCaller } from "./terminal.ts";

export const items = command(
  "items",
  "List the items that hold in the active thread, with their ids",
  "items",
  "items --all --json",
)
  .option("--all", "those that hold elsewhere or no longer, too")
  .option("--json", "as JSON")
  .action(({ all, json }: { all?: boolean; json?: boolean }) => {
    const listed = listItems(terminalCaller(), { all });
    if (json) return printJson(listed);
    const text = listed.map(describe).join("\n") || "No items yet. `threadmind save` adds one.";
    print(text, (line) => line[0] === " " || !listed.length ? line : colour.dim(line));
  });

function describe(item: ListedItem): string {
  const { id, kind, text, state, origin, thread, author, at, paths, mark } = item;
  const facts = [
    id,
    kind,
    at?.slice(0, 10),
    author,
    `${labelOfThread(thread)}${origin === "landed" ? " [landed]" : ""}`,
    item.for === "task" && origin !== "conversation" && "this thread only",
    item.until && `until ${item.until}`,
    listWithin(paths, 120),
    state === "holds" || state === mark ? mark : `${state}: ${mark}`,
  ];
  return `${facts.filter(Boolean).join(" · ")}\n  ${text}${item.check ? `\n  ${describeCheck(item.check)}` : ""}`;
}
