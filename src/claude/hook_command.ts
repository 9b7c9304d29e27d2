import { homes, hostOfCommand } from "./environment.ts";
import { reportFailure, runHook } from "./hooks.ts";
import { readPayload } from "./stdin.ts";

/** `threadmind hook <event>`. Whatever happens, it exits 0: any other code disturbs the conversation. */
export async function hookCommand(event = ""): Promise<never> {
  const base = { host: hostOfCommand(), homes: homes() };
  try {
    const output = await runHook(event, await readPayload() ?? {}, base);
    if (output) console.log(output);
  } catch (error) {
    reportFailure(base, event, error);
  }
  Deno.exit(0);
}
