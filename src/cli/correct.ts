import { retract as retractItem } from "../features/correct/retract.ts";
import { undo as undoSave } from "../features/correct/undo.ts";
import { command, print, terminalCaller } from "./terminal.ts";

export const undo = command("undo", "Take back the last save in this clone, and nothing saved since", "undo")
  .action(async () => print(await undoSave(terminalCaller())));

export const retract = command("retract", "Withdraw one item", "retract k3x9a2m", "retract redis session cache")
  .argument("<id-or-words...>")
  .action(async (words: string[]) => print(await retractItem(terminalCaller(), words.join(" "))));
