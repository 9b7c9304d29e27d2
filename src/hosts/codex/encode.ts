import type { Reply } from "../../events/event.ts";
import { encodeReply } from "../encode.ts";
import type { Payload } from "../payload.ts";

const EVENTS_WITH_CONTEXT: Record<string, string> = {
  "session-start": "SessionStart",
  "user-prompt": "UserPromptSubmit",
  "before-tool": "PreToolUse",
  "tool-used": "PostToolUse",
  "subagent-start": "SubagentStart",
};

export function encodeCodex(hook: string, _payload: Payload, reply: Reply): string {
  return encodeReply(reply, { event: EVENTS_WITH_CONTEXT[hook], decision: "block" });
}
