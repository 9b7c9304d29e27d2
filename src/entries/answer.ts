import { isDisabled } from "../hosts/disabled.ts";
import { reportFailure } from "../hosts/failure.ts";
import type { Caller } from "../session/caller.ts";
import { readPayload, writeLine } from "../util/stdio.ts";

/** Answers the payload on stdin, unless it has been read and is given. Whatever happens, it exits 0: any other code disturbs the conversation. */
export async function answer(
  base: Caller,
  hook: string,
  handle: (input: Record<string, unknown>) => string | Promise<string>,
  given?: Record<string, unknown>,
): Promise<never> {
  // A missing file is an everyday error here, and collecting its stack takes longer than reading one.
  (Error as { stackTraceLimit?: number }).stackTraceLimit = 0;
  try {
    const input = given ?? await readPayload() ?? {};
    const output = isDisabled() ? "" : await handle(input);
    if (output) writeLine(output);
  } catch (error) {
    if (!isDisabled()) reportFailure(base, hook, error);
  }
  Deno.exit(0);
}
