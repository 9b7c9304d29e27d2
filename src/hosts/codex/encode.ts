import type { Reply } from "../../events/event.ts";
import { plainText, printable } from "../../util/text.ts";
import type { Payload } from "../payload.ts";

const EVENTS_WITH_CONTEXT: Record<string, string> = {
  "session-start": "SessionStart",
  "user-prompt": "UserPromptSubmit",
  "tool-used": "PostToolUse",
  "subagent-start": "SubagentStart",
};

/** Codex refuses output that has a key which the event doesn't take. */
export function encodeCodex(hook: string, _payload: Payload, { context, reminder, notice, answer }: Reply): string {
  if (answer) return JSON.stringify({ decision: "block", reason: printable(answer) });
  if (reminder) return JSON.stringify({ decision: "block", reason: plainText(reminder) });
  if (!context && !notice) return "";
  const hookEventName = EVENTS_WITH_CONTEXT[hook];
  return JSON.stringify({
    systemMessage: notice && printable(notice),
    hookSpecificOutput: context ? { hookEventName, additionalContext: plainText(context) } : undefined,
  });
}
