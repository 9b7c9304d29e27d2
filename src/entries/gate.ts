import { storedTriggers } from "../checks/stored_triggers.ts";
import { isTriggered } from "../checks/triggers.ts";
import { findStore } from "../store/locate.ts";
import type { Input } from "../util/stdio.ts";

/** The build has it pick that host's bundle. */
const loadGuard = (_hostName?: string) => import("./guard.ts");

/** `threadmind hook before-tool`. It ends at once for a call that no check could match, whatever agent makes it. */
export async function run(input: Input, hook?: string, hostName?: string): Promise<never> {
  if (isHarmless(await input.catch(() => undefined) ?? {})) Deno.exit(0);
  return (await loadGuard(hostName)).run(input, hook, hostName);
}

function isHarmless(input: Record<string, unknown>): boolean {
  try {
    const texts = textsIn(input);
    const store = typeof input.cwd === "string" ? findStore([input.cwd]) : undefined;
    const triggers = store && storedTriggers(store);
    const command = texts.filter(([key]) => key === "command").map(([, text]) => text).join("\n");
    // One agent announces calls of our own tools through this hook too.
    const isOurs = texts.some(([, text]) => text.startsWith("mcp__"));
    return triggers !== undefined && !isOurs &&
      !isTriggered(triggers, command, texts.map(([, text]) => text).join("\n"));
  } catch {
    // The whole hook meets the same fault, and reports it.
    return false;
  }
}

function textsIn(json: object): [key: string, text: string][] {
  return Object.entries(json).flatMap(([key, value]): [string, string][] =>
    typeof value === "string" ? [[key, value]] : typeof value === "object" && value ? textsIn(value) : []
  );
}
