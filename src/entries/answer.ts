import { isDisabled } from "../hosts/disabled.ts";
import { reportFailure } from "../hosts/failure.ts";
import type { Caller } from "../session/caller.ts";
import { type Input, writeLine } from "../util/stdio.ts";

/** Answers a hook's input. Whatever happens, it exits 0: any other code disturbs the conversation. */
export async function answer(
  base: Caller,
  hook: string,
  given: Input,
  handle: (input: Record<string, unknown>) => string | Promise<string>,
): Promise<never> {
  try {
    const input = await given ?? {};
    const output = isDisabled() ? "" : await handle(input);
    if (output) writeLine(output);
  } catch (error) {
    if (!isDisabled()) reportFailure(base, hook, error);
  }
  Deno.exit(0);
}
