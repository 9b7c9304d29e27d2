import { answerMod } from "../hosts/claude/mod_requests.ts";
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
  const base = await connection.base();
  const session = input.session_id ? undefined : (await connection.caller()).session;
  const [event, caller] = [String(input.event), { ...base, session }];
  return answerMod(event, input, caller) ?? await runHook(event, input, caller);
}
