import { Option } from "commander";
import { drawMermaid } from "../features/threads/draw_tree.ts";
import { drawListing, listThreads } from "../features/threads/list_threads.ts";
import { colour, command, print, printJson, terminalCaller } from "./terminal.ts";

export const tree = command("tree", "Show the tree of threads", "tree --mermaid")
  .addOption(new Option("--mermaid", "as a diagram for a pull request").conflicts("json"))
  .option("--json", "as JSON")
  .action((options: { mermaid?: boolean; json?: boolean }) => {
    const listing = listThreads(terminalCaller());
    if (options.mermaid) return print(drawMermaid(listing.tree));
    if (!options.json) return print(drawListing(listing, Infinity), paint);
    const threads = listing.tree.nodes.map(({ thread, parent }) => {
      const { id, title, status, author, branch, mergedInto, createdAt, updatedAt } = thread;
      return {
        id,
        title,
        parentId: parent?.thread.id ?? null,
        status,
        author,
        branch,
        mergedInto,
        hasLanded: listing.landed.has(id),
        createdAt,
        updatedAt,
      };
    });
    printJson({ project: listing.project.id, active: listing.activeId, threads, warnings: listing.warnings });
  });

function paint(line: string): string {
  if (line.startsWith("Warning:")) return colour.yellow(line);
  if (line.endsWith("← active")) return colour.bold(line);
  return / \[(?:done|abandoned|landed)\]/.test(line) ? colour.dim(line) : line;
}
