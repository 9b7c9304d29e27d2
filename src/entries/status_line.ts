import type { ConversationStatus, Usage } from "../features/status/status.ts";
import { callerWithDefaults } from "../hosts/base_caller.ts";
import { Payload } from "../hosts/payload.ts";
import { DEFAULT_HOST } from "../hosts/registry.ts";
import type { Caller } from "../session/caller.ts";
import { variable } from "../util/environment.ts";

/** It has no options of the plugin's, so it goes by those that the hooks recorded. */
export function statusLineCaller(): Caller {
  return { ...callerWithDefaults(DEFAULT_HOST), pid: undefined };
}

export function readStatusInput(base: Caller, input: Record<string, unknown>): { caller: Caller; usage: Usage } {
  return DEFAULT_HOST.statusLine!.read(base, new Payload(input));
}

export function drawStatusLine(status: ConversationStatus, { clock }: Caller): string {
  return DEFAULT_HOST.statusLine!.draw(status, Number(variable("COLUMNS")) || Infinity, clock());
}
