import { applyImport, planImport } from "../features/import/import.ts";
import type { ImportPlan } from "../features/import/plan.ts";
import { type ImportOptions, readImport, type Sources } from "../features/import/reading.ts";
import { ROOM_IN_MB } from "../features/import/room.ts";
import { OUTSIDE } from "../features/import/sources.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, joinLines, listWithin, plural } from "../util/text.ts";
import { importHistory } from "./import_history.ts";
import { agrees, command, paintChange, print, repeated, terminalCaller } from "./terminal.ts";

interface Options extends ImportOptions {
  history?: boolean;
  yes?: boolean;
}

const NOTHING_FOUND =
  "Found no decision records, Cursor rules, .mulch/expertise, memory-bank or .serena/memories here. Name a folder or file to import.";
const SHOWN_OF_A_FILE = 3;

export const importCommand = command(
  "import",
  "Bring in what your team has already written",
  "import",
  "import docs/adr --yes",
)
  .argument("[paths...]", "files or folders; default: those that it finds in the repository")
  .option("--history", "read this repository's earlier conversations into the private journal")
  .option("--again", "bring back imported items that were retracted since")
  .option("--exclude <path>", "leave out a folder or file; may be repeated", repeated)
  .option("--expired", "import mulch's expired records too, for good")
  .option("-y, --yes", "import without asking")
  .action(async (paths: string[], options: Options) => {
    if (options.history && paths.length) throw new Problem("--history takes no paths.", "Import those separately.");
    if (options.history) return await importHistory(options);
    const caller = terminalCaller();
    const sources = readImport(caller, paths, options);
    if (!paths.length && !sources.found.length) return print(NOTHING_FOUND);
    const plan = await planImport(caller, sources);
    const description = describe(sources, plan);
    if (description) print(description, paintChange);
    const changes = plan.added.length + plan.withdrawn.length + plan.corrected.length;
    if (!changes) return print(plan.surplus.length ? "Nothing was imported." : "Nothing new to import.");
    if (!options.yes && !agrees("Go ahead?")) return print("Nothing was changed. --yes goes ahead without asking.");
    print(await applyImport(caller, sources));
  });

function describe({ found, files }: Sources, plan: ImportPlan): string {
  const { added, withdrawn, corrected, present, retracted, surplus, expired } = plan;
  const outside = new Map(
    files.filter(({ source }) => source.startsWith(OUTSIDE)).map((file) => [file.source, file.path]),
  );
  const shown = (source: string): string => outside.get(source) ?? source;
  const omissions = [
    ...files.flatMap(({ source, omissions }) => omissions.map((reason) => `  ${shown(source)}: ${reason}`)),
    ...retracted.map(({ source, text }) =>
      `  ${shown(source)}: "${excerpt(text, 50)}" was retracted; --again brings it back`
    ),
  ];
  const bySource = Map.groupBy(added, ({ source }) => source);
  return joinLines(
    ...found.filter(({ isTestData }) => !isTestData).map(({ folder, kind, files }) =>
      `Found ${folder} (${kind}, ${plural(files.length, "file")}).`
    ),
    added.length && `Add ${plural(added.length, "item")} to main:`,
    ...[...bySource].flatMap(([source, items]) => [
      `  ${shown(source)}`,
      ...items.slice(0, outside.has(source) ? undefined : SHOWN_OF_A_FILE).map(({ text }) =>
        `    + ${excerpt(text, 74)}`
      ),
      !outside.has(source) && items.length > SHOWN_OF_A_FILE && `    and ${items.length - SHOWN_OF_A_FILE} more`,
    ]),
    withdrawn.length && `Withdraw ${plural(withdrawn.length, "item")} that the sources no longer hold to:`,
    ...withdrawn.map(({ wording }) => `    - ${excerpt(wording, 74)}`),
    corrected.length && `Correct the date, paths or last day of ${plural(corrected.length, "item")}:`,
    ...corrected.map(({ item }) => `    ~ ${excerpt(item.wording, 74)}`),
    omissions.length && "Not imported:",
    ...omissions,
    expired && `Left out, having expired in mulch: ${plural(expired, "record")}. --expired imports them for good.`,
    surplus.length && noRoomFor(surplus.map(({ source }) => shown(source))),
    present && `Already in the memory: ${plural(present, "item")}.`,
    ...files.filter(({ source, hasSecret }) => hasSecret && bySource.has(source))
      .map(({ source }) => `A secret in ${shown(source)} is masked in the memory. The file still has it.`),
    added.some(({ source }) => outside.has(source)) &&
      "Some of this is from files that git does not share. Whoever can read the memory will see it.",
  );
}

/** Given the source of each item that doesn't fit. */
function noRoomFor(sources: readonly string[]): string {
  const files = [...new Set(sources)];
  return joinLines(
    `Left out, since an import fills main only to ${ROOM_IN_MB} MB: the oldest ${plural(sources.length, "item")}, ` +
      `from ${plural(files.length, "file")} (${listWithin(files, 200)}).`,
    "To choose what comes in, name the files or folders that matter, or leave some out with --exclude.",
  );
}
