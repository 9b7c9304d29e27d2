import type { Said } from "../../memory/words/fitting.ts";
import { DAY_MS } from "../../util/time.ts";
import type { Caller } from "../caller.ts";
import type { Conversation } from "../conversation.ts";
import { HANDOFF_LIFETIME_MS } from "../handoff/trail.ts";
import type { Session } from "../session.ts";
import { readEntries } from "./entries.ts";

/** One thing that the user said, and where. */
export interface Spoken extends Said {
  conversation: string;
  /** As `project/thread`. */
  thread: string;
}

/** The conversations whose words one carries, and then itself. */
export function lineageOf({ id, forkOf, carries }: Conversation): string[] {
  return [...new Set([...carries, forkOf, id])].filter(Boolean);
}

/** What the user said in these conversations in the last 7 days, oldest first. No save ends it. */
export function spokenIn({ store, now, caller }: Session, conversations: readonly string[]): Spoken[] {
  const since = now - HANDOFF_LIFETIME_MS;
  // A clock that was set back leaves entries in tomorrow's file.
  const spoken = [...new Set(conversations)].flatMap((conversation) =>
    readEntries(store, conversation, since, now + DAY_MS)
      .filter(({ kind, at, text }) =>
        (kind === "prompt" || kind === "said") && at >= since && !isOurCommand(text, caller)
      )
      .map(({ at, text, thread }) => ({ at, text, thread, conversation }))
  );
  return spoken.sort((a, b) => a.at - b.at);
}

/** What follows `summary` is the user's own, and may be a rule. */
export function isOurCommand(prompt: string, { host, hostNamed }: Caller): boolean {
  const start = prompt.slice(0, 100).trim().toLowerCase();
  const prefix = ["tm:", host.commandName(""), hostNamed("")?.commandName("")].find((each) =>
    each && start.startsWith(each)
  );
  return prefix !== undefined && !/^summary\s+\S/.test(start.slice(prefix.length));
}
