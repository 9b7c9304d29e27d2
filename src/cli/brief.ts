import { BRIEF } from "../hosts/brief.ts";
import { command, print } from "./terminal.ts";

export const brief = command("brief", "Print what a compaction's summariser is asked to keep", "brief")
  .action(() => print(BRIEF));
