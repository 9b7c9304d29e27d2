import { handleEvent } from "../events/handle.ts";
import { Payload } from "../hosts/payload.ts";
import { runHook } from "../hosts/run_hook.ts";
import type { Connection } from "./connection.ts";

export async function callHookTool(connection: Connection, input: Record<string, unknown> = {}): Promise<string> {
  const { host, extension } = connection;
  const [hook, payload] = [String(input.event), new Payload(input)];
  const base = { ...await connection.base(), session: undefined };
  // Settings may pass too few fields to name the conversation.
  const caller = host.sessionOf(payload) ? base : { ...base, session: (await connection.caller()).session };
  return await extension?.answer?.(hook, payload, caller) ?? await runHook(handleEvent, host, hook, payload, caller) ??
    "";
}
