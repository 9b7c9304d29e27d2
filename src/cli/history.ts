import { type History, historyOf, versionText } from "../features/history/history.ts";
import { dated } from "../util/quantities.ts";
import { excerpt, joinLines, listWithin, plural } from "../util/text.ts";
import { command, paintChange, positiveInteger, print, printJson } from "./terminal.ts";
import { ownMemoryOption, versionMeant } from "./versions.ts";

export const history = command("history", "List a thread's earlier versions, or show one", "history api-routes 3")
  .argument("[thread]", "default: the active thread")
  .argument("[version]", "show this version whole", positiveInteger)
  .addOption(ownMemoryOption())
  .option("--json", "as JSON")
  .action((name: string | undefined, number: number | undefined, options: { json?: boolean; for?: string }) => {
    const { caller, thread, version } = versionMeant(history, name, number);
    const { json } = options;
    if (version !== undefined) {
      const text = versionText(caller, thread, version);
      return json ? printJson({ version, text }) : print(text.replaceAll("\r\n", "\n").trimEnd());
    }
    const found = historyOf(caller, thread);
    return json ? printJson(found) : print(describe(found, options.for), paintChange);
  });

function describe({ thread, versions, absent }: History, audience?: string): string {
  const name = audience ? `--for ${audience}` : thread;
  const entries = versions.toReversed().flatMap(({ number, at, items, added, removed, isCurrent }) => [
    `${number}  ${dated(at)}  ${items === undefined ? "damaged" : plural(items, "item")}${
      isCurrent ? "  (current)" : ""
    }`,
    listWithin(
      [...removed.map((item) => `  - ${excerpt(item)}`), ...added.map((item) => `  + ${excerpt(item)}`)],
      500,
      "\n",
    ),
  ]);
  return joinLines(
    ...entries,
    versions.length ? `\`threadmind restore ${name} <version>\` brings one back.` : `${thread} has no history here.`,
    absent.length && `In history but not in this checkout: ${listWithin(absent, 500)}.`,
  );
}
