import { HOSTS } from "../hosts/registry.ts";
import {
  type Addition,
  carryOutHistoryImport,
  planHistoryImport,
  type Progress,
} from "../features/import_history/import_history.ts";
import { sumOf } from "../util/lists.ts";
import { Problem } from "../util/problem.ts";
import { plural } from "../util/text.ts";
import { isoTime } from "../util/time.ts";
import { agrees, colour, print, terminalCaller } from "./terminal.ts";

/** `threadmind import --history`. */
export async function importHistory({ yes }: { yes?: boolean }): Promise<void> {
  const caller = terminalCaller();
  const histories = await Promise.all(
    HOSTS.filter((host) => host.history).map(async (host) => ({ agent: host.title, history: await host.history!() })),
  );
  const plan = await withProgress("Reading transcripts", (progress) => planHistoryImport(caller, histories, progress));
  warnOf(plan.troubles);
  if (plan.leftOut) {
    print(`Left out, to keep imports within 50 MB: ${plural(plan.leftOut, "older conversation")}.`, colour.yellow);
  }
  if (!plan.additions.length) {
    return print(`Nothing to import from ${histories.map(({ agent }) => agent).join(" or ")} for this repository.`);
  }
  const byAgent = Object.groupBy(plan.additions, ({ transcript }) => transcript.agent);
  print("This will add to the private journal and archive, with secrets masked:");
  for (const [agent, additions] of Object.entries(byAgent)) print(`- ${agent}: ${described(additions!)}`);
  if (!yes && !agrees("Go ahead?")) throw new Problem("Nothing was imported.", "--yes goes ahead without asking.");

  const added = await withProgress("Importing", (progress) => carryOutHistoryImport(caller, plan, progress));
  warnOf(added.troubles.filter((trouble) => !plan.troubles.includes(trouble)));
  print(
    `Imported ${counted(added.words, added.summaries)}. ` +
      "`threadmind search` finds them for 30 days, and `threadmind forget` erases them.",
  );
}

function described(additions: readonly Addition[]): string {
  const summaries = sumOf(additions, (each) => each.summaries);
  const words = sumOf(additions, ({ places }) => places.size) - summaries;
  const first = additions.reduce((time, { from }) => Math.min(time, from), Infinity);
  const last = additions.reduce((time, { to }) => Math.max(time, to), 0);
  const days = new Set([first, last].map((time) => isoTime(time).slice(0, 10)));
  return `${counted(words, summaries)} from ${plural(additions.length, "conversation")}, ${[...days].join(" to ")}`;
}

function counted(words: number, summaries: number): string {
  return `${plural(words, "prompt")} and ${summaries} compaction ${summaries === 1 ? "summary" : "summaries"}`;
}

function warnOf(troubles: readonly string[]): void {
  for (const trouble of troubles) print(`Not read: ${trouble}`, colour.yellow);
}

/** Keeps a percentage on a terminal's last line while the work lasts. */
async function withProgress<T>(label: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  if (!Deno.stderr.isTerminal()) return await work(() => {});
  const show = (text: string): void => void Deno.stderr.writeSync(new TextEncoder().encode(`\r${text}\x1b[K`));
  let shown = -1;
  try {
    return await work((part) => {
      const percent = Math.floor(part * 100);
      if (percent !== shown) show(`${label}: ${percent}%`);
      shown = percent;
    });
  } finally {
    show("");
  }
}
