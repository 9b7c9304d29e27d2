import { baseCaller } from "../hosts/base_caller.ts";
import { Payload } from "../hosts/payload.ts";
import { hostNamed } from "../hosts/registry.ts";
import { runHook } from "../hosts/run_hook.ts";
import { Workspace } from "../workspace/workspace.ts";
import { answer } from "./answer.ts";
import { statusLineFor } from "./status_line.ts";

/** `threadmind hook <event>`. Settings from a later release may name a host that this one doesn't know. */
export function hookCommand(hook = "", hostName = ""): Promise<never> {
  const host = hostNamed(hostName) ?? Deno.exit(0);
  return answer(baseCaller(host, "command"), hook, (input) => answerHook(hook, hostName, input));
}

// The smaller entries turn to these when what is stored won't do. They are other bundles, so only plain data passes.

export function answerHook(hook: string, hostName: string, input: Record<string, unknown>): Promise<string> {
  const host = hostNamed(hostName)!;
  return runHook(host, hook, new Payload(input), baseCaller(host, "command"));
}

export function answerStatusLine(input: Record<string, unknown>): string {
  return statusLineFor(Workspace, input);
}
