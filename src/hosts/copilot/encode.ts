import type { Reply } from "../../events/event.ts";
import { forModel } from "../../language/framing.ts";
import { linesOf, printable } from "../../util/text.ts";
import { encodeReply } from "../encode.ts";
import type { Payload } from "../payload.ts";

/** The user is shown only lines of progress, which come before the reply. */
export function encodeCopilot(_hook: string, _payload: Payload, reply: Reply): string {
  const notices = reply.notice ? linesOf(printable(reply.notice)) : [];
  const progress = notices.map((message) => JSON.stringify({ type: "progress", message }));
  return [...progress, replyIn(reply)].filter(Boolean).join("\n");
}

/** It ignores context in Claude Code's form. */
function replyIn({ context, answer, reminder, refusal }: Reply): string {
  if (answer) return JSON.stringify({ handled: true, responseContent: asCode(printable(answer)) });
  if (context) return JSON.stringify({ additionalContext: forModel(context) });
  return encodeReply({ reminder, refusal }, { event: "PreToolUse", decision: "block" });
}

/** An answer is shown as Markdown, which would join its lines and act on what the user has stored. */
function asCode(text: string): string {
  const fence = "`".repeat(Math.max(3, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
  return `${fence}\n${text}\n${fence}`;
}
