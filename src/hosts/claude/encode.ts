import { BRIEF } from "../../../plugin/hooks/brief.ts";
import type { Reply } from "../../events/event.ts";
import { printable } from "../../util/text.ts";
import { encodeReply } from "../encode.ts";
import type { Payload } from "../payload.ts";
import { HOOKS } from "./hooks.ts";

export function encode(hook: string, payload: Payload, reply: Reply): string {
  const { notice, answer, needsBrief, refusal, question } = reply;
  // Before a compaction the host takes the output as it is, and would paste JSON into the summariser's prompt.
  if (needsBrief) return BRIEF;
  const hookEventName = payload.name("hook_event_name") ?? HOOKS.find(({ name }) => name === hook)?.event;
  if (answer) {
    const hookSpecificOutput = { hookEventName, suppressOriginalPrompt: true };
    return JSON.stringify({ decision: "block", reason: printable(answer), hookSpecificOutput });
  }
  // Context at a Stop makes the turn go on, and unlike a block is neither said twice nor shown as a problem.
  const context = reply.reminder ?? reply.context;
  return encodeReply({ context, notice, refusal, question }, { event: hookEventName, decision: "block" });
}
