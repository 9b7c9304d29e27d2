import { conversationStatus } from "../features/status/status.ts";
import { baseCaller } from "../hosts/base_caller.ts";
import { Payload } from "../hosts/payload.ts";
import { DEFAULT_HOST } from "../hosts/registry.ts";
import type { Caller } from "../session/caller.ts";
import { variable } from "../util/environment.ts";
import type { Opener } from "../workspace/access.ts";
import { Overview } from "../workspace/overview.ts";

/** It has no options of the plugin's, so it goes by those that the hooks recorded. */
export function statusLineCaller(): Caller {
  const { options, ...rest } = baseCaller(DEFAULT_HOST, "command");
  return { ...rest, pid: undefined, defaults: options };
}

/** Empty without a project. */
export function statusLineFor<O extends Overview>(
  Open: Opener<O>,
  input: Record<string, unknown>,
  base = statusLineCaller(),
): string {
  const { read, draw } = DEFAULT_HOST.statusLine!;
  const { caller, usage } = read(base, new Payload(input));
  const status = conversationStatus(Open, caller, usage);
  return status ? draw(status, Number(variable("COLUMNS")) || Infinity, caller.clock()) : "";
}
