import type { EngineInterface } from "claude-code";
import type { Replies } from "./shared.ts";

/**
 * Never found with `$.mcp.connect`: called while Claude Code is starting, that races the host's own connection, and the
 * session is left with a connected server and none of its tools.
 */
const SERVER = "plugin:thread-mind:thread-mind";

/** Asks the running server. Undefined where there is no project or no executable: the mod then does what it can. */
export async function ask<Event extends keyof Replies>(
  $: EngineInterface,
  event: Event,
  fields: Record<string, string | number | undefined> = {},
): Promise<Replies[Event] | undefined> {
  try {
    const input = { ...fields, event, session_id: await $.session.id(), cwd: await $.session.cwd() };
    const { content: [reply] } = await $.mcp.call(SERVER, "threadmind_hook", input, { asApp: true });
    return reply?.text ? JSON.parse(reply.text) : undefined;
  } catch {
    return undefined;
  }
}
