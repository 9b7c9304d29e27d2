import { refreshDigest } from "../features/digest/digest.ts";
import { mergeQuietly, type Plan, planTidy, tidy as tidyStore } from "../features/tidy/tidy.ts";
import { excerpt, joinLines, plural } from "../util/text.ts";
import { agrees, command, print, printJson, repeated, terminalCaller } from "./terminal.ts";

interface Options {
  yes?: boolean;
  merge?: string[];
  landed?: boolean;
  asTrunk?: boolean;
  json?: boolean;
}

export const tidy = command(
  "tidy",
  "Fold notes into their threads, and resolve conflicted thread files",
  "tidy",
  "tidy --yes --merge api-routes",
)
  .option("-y, --yes", "fold and resolve without asking; merges are confirmed one by one")
  .option("--merge <thread>", "confirm the merge of this thread (repeatable)", repeated)
  .option("--landed", "confirm the merge of every thread that has landed and whose branch is gone")
  .option("--as-trunk", "fold as on the trunk, for a tidy that gets there by pull request")
  .option("--json", "only show the plan, as JSON")
  .action(async ({ yes, merge = [], landed, asTrunk, json }: Options) => {
    const caller = terminalCaller();
    const plan = await planTidy(caller, asTrunk);
    if (json) return printJson(plan);
    print(describe(plan) || "Nothing to tidy.");
    const hasWork = plan.resolve.length + plan.fold.length > 0;
    if (hasWork && !yes && !agrees("Go ahead?")) return print("Nothing was changed. --yes goes ahead without asking.");
    const offered = plan.mergeable.filter(({ thread, hasLanded }) =>
      merge.includes(thread) || (landed && hasLanded) || (!yes && agrees(`Merge ${thread}?`))
    ).map(({ thread }) => thread);
    const merges = [...new Set([...offered, ...merge])];
    if (plan.resolve.length) print(await tidyStore(caller, asTrunk));
    for await (const { text, done } of mergeQuietly(caller, merges)) {
      print(joinLines(text, done < merges.length && `Merged ${done} of ${merges.length} threads so far.`));
    }
    const folded = hasWork || merges.length ? await tidyStore(caller, asTrunk) : "";
    if (folded) print(folded);
    const refreshed = refreshDigest(caller, asTrunk);
    if (refreshed) print(refreshed);
  });

function describe({ resolve, fold, leave, mergeable }: Plan): string {
  return joinLines(
    ...resolve.flatMap(({ file, retracted }) => [
      `Resolve ${file}, keeping the items of both sides${retracted.length ? " but these, which one retracted:" : "."}`,
      ...retracted.map((item) => `  - ${excerpt(item)}`),
    ]),
    ...fold.map(({ thread, notes, deletes }) =>
      deletes ? `Delete ${thread}, as a note of its says.` : `Fold ${plural(notes, "note")} into ${thread}.`
    ),
    ...leave.map(({ thread, notes, reason }) => `Leave ${plural(notes, "note")} of ${thread}: ${reason}.`),
    ...mergeable.map(({ thread, branch, hasLanded }) =>
      `Could merge ${thread}, whose branch ${excerpt(branch)} is gone (--merge ${thread}).${
        hasLanded ? " It has landed, and that makes it permanent." : ""
      }`
    ),
  );
}
