import type { Reply } from "../events/event.ts";
import { forModel } from "../language/framing.ts";
import { printable } from "../util/text.ts";

/** How long a call waits for `before-tool`. An agent's own limit is up to ten minutes, and the call then runs. */
export const CHECK_TIMEOUT_SECONDS = 10;

/** Where the hosts' hook output differs. */
export interface Dialect {
  /** The host's name for the event that is being answered. */
  event: string | undefined;
  /** Its word for stopping a prompt, or the end of a turn. One that says "deny" stops a call so too. */
  decision: "block" | "deny";
  /** Rewrites what it would garble in context. */
  escape?(context: string): string;
}

/** A reply in the JSON that the hosts share. Codex refuses output that has a key which the event doesn't take. */
export function encodeReply({ context, reminder, notice, answer, refusal, question }: Reply, dialect: Dialect): string {
  const { event, decision, escape = (text) => text } = dialect;
  if (answer) return JSON.stringify({ decision, reason: printable(answer) });
  if (reminder) return JSON.stringify({ decision, reason: forModel(reminder) });
  if (refusal && decision === "deny") return JSON.stringify({ decision, reason: forModel(refusal) });
  if (refusal || question) {
    // Never "allow", which would skip the user's own permissions.
    const permissionDecision = refusal ? "deny" : "ask";
    const permissionDecisionReason = refusal ? forModel(refusal) : printable(question!);
    return JSON.stringify({
      hookSpecificOutput: { hookEventName: event, permissionDecision, permissionDecisionReason },
    });
  }
  if (!context && !notice) return "";
  return JSON.stringify({
    systemMessage: notice && printable(notice),
    hookSpecificOutput: context ? { hookEventName: event, additionalContext: escape(forModel(context)) } : undefined,
  });
}
