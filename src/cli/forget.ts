import { forget as forgetRecords } from "../features/history/forget.ts";
import { Problem } from "../util/problem.ts";
import { agrees, command, isAgentShell, print, terminalCaller } from "./terminal.ts";

export const forget = command(
  "forget",
  "Erase the private journal, archive and history of this repository",
  "forget --keep-history",
)
  .option("--keep-history", "keep the threads' earlier versions")
  .option("-y, --yes", "don't ask")
  .action((options: { keepHistory?: boolean; yes?: boolean }) => {
    if (!options.yes && isAgentShell()) {
      throw new Problem(
        "Nothing was erased: this can't be undone, and it was run from an agent's shell.",
        "Add --yes only if the user has asked for these records to be erased.",
      );
    }
    const isAgreed = options.yes || agrees("Erase this repository's private records for good?", true);
    print(isAgreed ? forgetRecords(terminalCaller(), options) : "Nothing was erased.");
  });
