import { Payload } from "../hosts/payload.ts";
import { runHook } from "../hosts/run_hook.ts";
import { booleanOf } from "../session/options.ts";
import { variable } from "../util/environment.ts";
import type { Connection } from "./connection.ts";
import type { Tool } from "./sdk.ts";

/** The way in for hooks while the server is up: no process has to start. */
export const HOOK_TOOL: Tool = {
  name: "threadmind_hook",
  description: "For the host's hooks. Not for the model.",
  inputSchema: { type: "object", properties: { event: { type: "string" } }, required: ["event"] },
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  _meta: { ui: { visibility: ["app"] } },
};

export function hooksEnabled(): boolean {
  return booleanOf(variable("THREADMIND_HOOKS")) ?? false;
}

export async function callHookTool(connection: Connection, input: Record<string, unknown> = {}): Promise<string> {
  const { host, extension } = connection;
  const [hook, payload] = [String(input.event), new Payload(input)];
  const base = { ...await connection.base(), session: undefined };
  // Settings may pass too few fields to name the conversation.
  const caller = host.sessionOf(payload) ? base : { ...base, session: (await connection.caller()).session };
  return await extension?.answer?.(hook, payload, caller) ?? await runHook(host, hook, payload, caller);
}
