import { baseCaller } from "../hosts/base_caller.ts";
import { Payload } from "../hosts/payload.ts";
import { hostNamed } from "../hosts/registry.ts";
import { type Handler, runHook } from "../hosts/run_hook.ts";
import type { Input } from "../util/stdio.ts";
import { answer } from "./answer.ts";

/** `threadmind hook <event>`, from what is stored. Settings from a later release may name a host that this one doesn't know. */
export function storedCommand(
  handle: Handler,
  given: Input,
  hook = "",
  hostName = "",
): Promise<never> {
  const host = hostNamed(hostName) ?? Deno.exit(0);
  const base = baseCaller(host, "command");
  return answer(base, hook, given, async (input) => {
    return await runHook(handle, host, hook, new Payload(input), base) ??
      await (await import("./hook.ts")).answerHook(hook, hostName, input);
  });
}
