import type { Reply } from "../../events/event.ts";
import { encodeReply } from "../encode.ts";
import type { Payload } from "../payload.ts";

export function encodeGemini(_hook: string, payload: Payload, reply: Reply): string {
  return encodeReply(reply, { event: payload.name("hook_event_name"), decision: "deny", escape: readable });
}

/** Gemini CLI would turn `Array<T>` into `Array&lt;T&gt;`. */
function readable(context: string): string {
  if (!/[<>]/.test(context)) return context;
  return `${context.replaceAll("<", "‹").replaceAll(">", "›")}\n\n(‹ and › stand for ASCII angle brackets.)`;
}
