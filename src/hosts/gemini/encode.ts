import type { Reply } from "../../events/event.ts";
import { plainText, printable } from "../../util/text.ts";
import type { Payload } from "../payload.ts";

export function encodeGemini(_hook: string, payload: Payload, { context, reminder, notice, answer }: Reply): string {
  if (answer) return JSON.stringify({ decision: "deny", reason: printable(answer) });
  if (reminder) return JSON.stringify({ decision: "deny", reason: plainText(reminder) });
  if (!context && !notice) return "";
  const hookEventName = payload.name("hook_event_name");
  return JSON.stringify({
    systemMessage: notice && printable(notice),
    hookSpecificOutput: context ? { hookEventName, additionalContext: readable(plainText(context)) } : undefined,
  });
}

/** Gemini CLI would turn `Array<T>` into `Array&lt;T&gt;`. */
function readable(context: string): string {
  if (!/[<>]/.test(context)) return context;
  return `${context.replaceAll("<", "‹").replaceAll(">", "›")}\n\n(‹ and › stand for ASCII angle brackets.)`;
}
