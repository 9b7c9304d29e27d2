// A server is given an edit's text before the edit, for the checks. Since it keeps what recall reads of that, the hook
// after the edit needn't carry the text again, and takes the same time for an edit of any size.
import { bothEnds } from "../view/rank.ts";
import type { BeforeToolEvent, ToolEvent } from "./event.ts";

/** An edit that is refused or fails has no hook after it. */
const MOST_WAITING = 16;

/** By the id of the call. */
const waiting = new Map<string, string>();

export function keepEditText({ call, edits }: BeforeToolEvent): void {
  const text = edits?.[0]?.text;
  if (!call || !text) return;
  waiting.set(call, bothEnds(text));
  if (waiting.size > MOST_WAITING) waiting.delete(waiting.keys().next().value!);
}

/** The event, with the text that was kept for it if it has none of its own. */
export function withEditText(event: ToolEvent): ToolEvent {
  const kept = waiting.get(event.call ?? "");
  waiting.delete(event.call ?? "");
  return { ...event, written: event.written ?? kept };
}
