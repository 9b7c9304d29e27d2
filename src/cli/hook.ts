import { conversationStatus } from "../features/status/status.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import { isDisabled } from "../hosts/disabled.ts";
import { Payload } from "../hosts/payload.ts";
import { DEFAULT_HOST, hostNamed } from "../hosts/registry.ts";
import { reportFailure, runHook } from "../hosts/run_hook.ts";
import type { Caller } from "../session/caller.ts";
import { variable } from "../util/environment.ts";
import { readPayload, writeLine } from "../util/stdio.ts";
import { Workspace } from "../workspace/workspace.ts";

/** `threadmind hook <event>`. Settings from a later release may name a host that this one doesn't know. */
export function hookCommand(hook = "", hostName = ""): Promise<never> {
  const host = hostNamed(hostName) ?? Deno.exit(0);
  const base = baseCaller(host, "command");
  return answer(base, hook, (payload) => runHook(host, hook, payload, base));
}

/** `threadmind status-line`. It has no options of the plugin's, so it goes by those that the hooks recorded. */
export function statusLineCommand(): Promise<never> {
  const { options, ...rest } = baseCaller(DEFAULT_HOST, "command");
  const base = { ...rest, pid: undefined, defaults: options };
  const columns = Number(variable("COLUMNS")) || Infinity;
  return answer(base, "status-line", (payload) => {
    const { caller, usage } = DEFAULT_HOST.statusLine!.read(base, payload);
    const status = conversationStatus(Workspace, caller, usage);
    return status ? DEFAULT_HOST.statusLine!.draw(status, columns, caller.clock()) : "";
  });
}

/** Whatever happens, it exits 0: any other code disturbs the conversation. */
async function answer(
  base: Caller,
  hook: string,
  handle: (payload: Payload) => string | Promise<string>,
): Promise<never> {
  try {
    const payload = new Payload(await readPayload() ?? {});
    const output = isDisabled() ? "" : await handle(payload);
    if (output) writeLine(output);
  } catch (error) {
    if (!isDisabled()) reportFailure(base, hook, error);
  }
  Deno.exit(0);
}
