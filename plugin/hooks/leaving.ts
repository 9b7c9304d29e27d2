import type { EngineInterface } from "claude-code";
import { ask } from "./executable.ts";
import { SAVE_FIRST } from "./shared.ts";

export type Command = "compact" | "clear";

/** What a button has set going. `savesBefore` is there while the agent's turn to save is running. */
let underWay: { command: Command; savesBefore?: number } | undefined;

export function commandUnderWay(): Command | undefined {
  return underWay?.command;
}

/** Has the agent save if it should, and then runs the command. A second press meanwhile does nothing. */
export async function saveThen($: EngineInterface, command: Command): Promise<void> {
  if (underWay) return;
  underWay = { command };
  $.ui.invalidate("ui.render");
  const status = await ask($, "mod-status");
  if (command === "compact" && !status?.hasNotableWork) return await run($, command);
  // This resolves when that turn starts, which may be after one that is running now.
  const submitted = await $.prompt.submit({ text: SAVE_FIRST[command] }).catch(() => undefined);
  if (submitted && submitted.drop === undefined) underWay = { command, savesBefore: status?.saves ?? 0 };
  else finish($);
}

/** An agent that found nothing to save may be compacted, because a summary remains. A clear leaves nothing. */
export async function afterTurn($: EngineInterface, isAnswered: boolean): Promise<void> {
  if (underWay?.savesBefore === undefined) return;
  const { command, savesBefore } = underWay;
  underWay = { command };
  const hasSaved = ((await ask($, "mod-status"))?.saves ?? 0) > savesBefore;
  if (isAnswered && (hasSaved || command === "compact")) return await run($, command);
  $.ui.log(`Not ${command}ed: ${isAnswered ? "nothing was saved" : "the turn to save did not finish"}.`);
  finish($);
}

async function run($: EngineInterface, command: Command): Promise<void> {
  // The host itself tells the user why a command failed.
  await $.command.run({ command }).catch(() => undefined);
  finish($);
}

function finish($: EngineInterface): void {
  underWay = undefined;
  $.ui.invalidate("ui.render");
}
