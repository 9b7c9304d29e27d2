import { homes, hostOfCommand, optionsOfEnvironment } from "../hosts/claude/environment.ts";
import { statusLine } from "../hosts/claude/status_line.ts";
import { TRANSCRIPTS } from "../hosts/claude/transcript.ts";
import { Payload } from "../hosts/payload.ts";
import { reportFailure, runHook } from "../hosts/run_hook.ts";
import type { Caller } from "../session/caller.ts";
import { variable } from "../util/environment.ts";
import { readPayload, writeLine } from "../util/stdio.ts";

/** `threadmind hook <event>`. */
export function hookCommand(event = ""): Promise<never> {
  const base = { host: hostOfCommand(), homes: homes(), gauge: TRANSCRIPTS, options: optionsOfEnvironment() };
  return answer(base, event, (fields) => runHook(event, fields, base));
}

/** `threadmind status-line`. It has no options of the plugin's, so it goes by those that the hooks recorded. */
export function statusLineCommand(): Promise<never> {
  const base = { homes: homes(), gauge: TRANSCRIPTS, defaults: optionsOfEnvironment() };
  const columns = Number(variable("COLUMNS")) || Infinity;
  return answer(base, "status-line", (fields) => statusLine(base, new Payload(fields), columns));
}

/** Whatever happens, it exits 0: any other code disturbs the conversation. */
async function answer(
  base: Caller,
  event: string,
  handle: (fields: Record<string, unknown>) => string | Promise<string>,
): Promise<never> {
  try {
    const output = await handle(await readPayload() ?? {});
    if (output) writeLine(output);
  } catch (error) {
    reportFailure(base, event, error);
  }
  Deno.exit(0);
}
