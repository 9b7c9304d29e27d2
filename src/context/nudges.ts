// Single lines that ask for a save. They ride along with a prompt or a result, and add no turn.
import { hasLastingRule } from "../language/prompts/reading.ts";
import type { ShellCommand } from "../session/journal/entries.ts";
import type { Session } from "../session/session.ts";
import { claimCommitReminder, claimRuleReminder } from "../session/turns.ts";
import type { Overview } from "../workspace/overview.ts";

const COMMIT = /(?:^|[;&|(\n])[ \t]*(?:\w+=\S* +)*(?:git|jj)(?: +-[cCR] +\S+| +--\S+)* +commit(?![\w-])/;
const REHEARSAL = /\bcommit +(?:-\S+ +)*(?:--dry-run|--help|-h)(?![\w-])/;

/** Now and then, for a prompt that seems to set a rule for good. */
export function askToSaveRule(overview: Overview, session: Session, prompt: string): string {
  if (!isWanted(overview, session) || !hasLastingRule(prompt) || !claimRuleReminder(session)) return "";
  return "ThreadMind: if that sets a standing rule, save it word for word with memory_save.";
}

/** Once, for a small task, which never grows to a reminder. */
export function askToSaveAtCommit(overview: Overview, session: Session, { text, result }: ShellCommand): string {
  const isCommit = result !== "failed" && COMMIT.test(text) && !REHEARSAL.test(text);
  if (!isCommit || !isWanted(overview, session) || !claimCommitReminder(session)) return "";
  return "ThreadMind: if this work settled anything that the code can't tell, save it with memory_save.";
}

function isWanted(overview: Overview, session: Session): boolean {
  return session.isAttended && session.options.reminders === "nudge" && overview.activeIn(session).status === "active";
}
