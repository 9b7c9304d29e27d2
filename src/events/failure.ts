import { explain } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import type { AgentEvent, Reply } from "./event.ts";

/** What to say all the same when an event could not be handled. */
export function replyToFailure(event: AgentEvent, error: unknown): Reply {
  if (event.kind === "beforeCompact") return { needsBrief: !event.hasBrief };
  if (event.kind !== "start" || event.cause === "compact") return {};
  return { notice: `ThreadMind could not load its memory. ${excerpt(explain(error), 600)}` };
}
