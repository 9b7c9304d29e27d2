import type { Call } from "../checks/judge.ts";
import type { ToolEvent } from "../events/event.ts";
import type { ShellCommand } from "../session/journal/entries.ts";
import { pathFrom } from "../util/paths.ts";
import { filesInCommand } from "./shell_files.ts";

interface Outcome {
  cwd: string | undefined;
  result: ShellCommand["result"];
  output: string;
}

/** What a command or an edit has done. An edit that failed has only looked at its files. */
export function effectOf({ command, edits = [] }: Call, { cwd = ".", result, output }: Outcome): Partial<ToolEvent> {
  const hasFailed = result === "failed";
  if (command) {
    const read = filesInCommand(command.text, pathFrom(cwd, command.folder ?? "."));
    return { read, command: { text: command.text, result, error: hasFailed ? output : undefined } };
  }
  const files = edits.map(({ file }) => file);
  return hasFailed ? { read: files } : { edited: files, written: edits.map(({ text }) => text).join("\n") };
}
