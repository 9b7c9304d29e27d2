import { handleEvent } from "../events/handle.ts";
import { conversationStatus } from "../features/status/current_status.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import { Payload } from "../hosts/payload.ts";
import { hostNamed } from "../hosts/registry.ts";
import { runHook } from "../hosts/run_hook.ts";
import { drawStatusLine, readStatusInput, statusLineCaller } from "./status_line.ts";

// The smaller entries turn to these when what is stored won't do. They are other bundles, so only plain data passes.

export async function answerHook(hook: string, hostName: string, input: Record<string, unknown>): Promise<string> {
  const host = hostNamed(hostName)!;
  return await runHook(handleEvent, host, hook, new Payload(input), baseCaller(host, "command")) ?? "";
}

export function answerStatusLine(input: Record<string, unknown>): string {
  const { caller, usage } = readStatusInput(statusLineCaller(), input);
  const status = conversationStatus(caller, usage);
  return status ? drawStatusLine(status, caller) : "";
}
