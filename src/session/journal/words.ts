import type { Said } from "../../language/prompts/fitting.ts";
import { DAY_MS } from "../../util/time.ts";
import type { Caller } from "../caller.ts";
import { HANDOFF_LIFETIME_MS } from "../handoff/trail.ts";
import type { Session } from "../session.ts";
import { journalFiles, readEntries, SPOKEN } from "./entries.ts";

/** One thing that the user said, and where. */
export interface Spoken extends Said {
  conversation: string;
  /** As `project/thread`. */
  thread: string;
}

const FEW_CONVERSATIONS = 2;
/** More than a person types. It bounds the time and memory that a script's conversation takes. */
const WORDS_OF_A_DAY = { kinds: SPOKEN, latest: 300 };

/** What the user said in these conversations in the last 7 days, oldest first. No save ends it. */
export function spokenIn(session: Session, conversations: readonly string[]): Spoken[] {
  return wordsReader(session)(conversations);
}

/** `spokenIn` for asking several times: it reads each conversation once. */
export function wordsReader({ store, now, caller }: Session): (conversations: readonly string[]) => Spoken[] {
  const since = now - HANDOFF_LIFETIME_MS;
  const known = new Map<string, Spoken[]>();
  let files: Set<string> | undefined;
  const read = (conversation: string): Spoken[] => {
    if (known.size >= FEW_CONVERSATIONS) files ??= journalFiles(store);
    // A clock that was set back leaves entries in tomorrow's file.
    const spoken = readEntries(store, conversation, since, now + DAY_MS, { ...WORDS_OF_A_DAY, files })
      .filter(({ at, text }) => at >= since && !isOurCommand(text, caller))
      .map(({ at, text, thread }) => ({ at, text, thread, conversation }));
    known.set(conversation, spoken);
    return spoken;
  };
  return (conversations) =>
    [...new Set(conversations)].flatMap((each) => known.get(each) ?? read(each)).sort((a, b) => a.at - b.at);
}

/** What follows `summary` is the user's own, and may be a rule. */
export function isOurCommand(prompt: string, { host, hostNamed }: Caller): boolean {
  const start = prompt.slice(0, 100).trim().toLowerCase();
  const prefix = ["tm:", host.commandName(""), hostNamed("")?.commandName("")].find((each) =>
    each && start.startsWith(each)
  );
  return prefix !== undefined && !/^summary\s+\S/.test(start.slice(prefix.length));
}
