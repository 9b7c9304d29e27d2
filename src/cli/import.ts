import { importHistory } from "./import_history.ts";
import { command } from "./terminal.ts";

export const importCommand = command("import", "Bring in what your team has already written", "import docs/adr")
  .argument("[paths...]")
  .option("--history", "read this repository's earlier conversations into the private journal")
  .option("-y, --yes", "import without asking")
  .action((_paths: string[], options: { history?: boolean; yes?: boolean }) => importHistory(options));
