import { forget as forgetRecords } from "../operations/forget.ts";
import { agrees, command, print, terminalCaller } from "./terminal.ts";

export const forget = command(
  "forget",
  "Erase the private journal, archive and history of this repository",
  "forget --keep-history",
)
  .option("--keep-history", "keep the threads' earlier versions")
  .option("-y, --yes", "don't ask")
  .action((options: { keepHistory?: boolean; yes?: boolean }) => {
    const isAgreed = options.yes || agrees("Erase this repository's private records for good?", true);
    print(isAgreed ? forgetRecords(terminalCaller(), options) : "Nothing was erased.");
  });
