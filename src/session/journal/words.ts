import type { Said } from "../../language/prompts/fitting.ts";
import { DAY_MS } from "../../util/time.ts";
import type { Caller } from "../caller.ts";
import { HANDOFF_LIFETIME_MS } from "../handoff/trail.ts";
import type { Session } from "../session.ts";
import { SPOKEN } from "./entries.ts";
import { JournalReader } from "./reader.ts";

/** One thing that the user said, and where. */
export interface Spoken extends Said {
  conversation: string;
  /** As `project/thread`. */
  thread: string;
}

/** More than a person types. It bounds the time and memory that a script's conversation takes. */
const WORDS_OF_A_DAY = { kinds: SPOKEN, latest: 300 };

/** What one operation has read. Only its own conversation's journal can grow meanwhile. */
const readBy = new WeakMap<Session, { journal: JournalReader; spoken: Map<string, Spoken[]> }>();

/** What the user said in these conversations in the last 7 days, oldest first. No save ends it. */
export function spokenIn(session: Session, conversations: readonly string[]): Spoken[] {
  const { journal, spoken } = readingOf(session);
  const prefixes = commandPrefixesOf(session.caller);
  const read = (conversation: string): Spoken[] => {
    const words = journal.entriesIn(conversation, WORDS_OF_A_DAY)
      .filter(({ at, text }) => session.now - at <= HANDOFF_LIFETIME_MS && !isOurCommand(text, prefixes))
      .map(({ at, text, thread }) => ({ at, text, thread, conversation }));
    if (conversation !== session.state.id) spoken.set(conversation, words);
    return words;
  };
  return [...new Set(conversations)].flatMap((each) => spoken.get(each) ?? read(each)).sort((a, b) => a.at - b.at);
}

/** The journal of the last 7 days. */
export function recentJournal(session: Session): JournalReader {
  return readingOf(session).journal;
}

function readingOf(session: Session): { journal: JournalReader; spoken: Map<string, Spoken[]> } {
  if (!readBy.has(session)) {
    const { store, now } = session;
    // A clock that was set back leaves entries in tomorrow's file.
    readBy.set(session, {
      journal: new JournalReader(store, now - HANDOFF_LIFETIME_MS, now + DAY_MS),
      spoken: new Map(),
    });
  }
  return readBy.get(session)!;
}

export function commandPrefixesOf({ host, hostNamed }: Caller): string[] {
  return ["tm:", host.commandName(""), hostNamed("")?.commandName("") ?? ""].filter(Boolean);
}

/** What follows `summary` is the user's own, and may be a rule. */
export function isOurCommand(prompt: string, prefixes: readonly string[]): boolean {
  const start = prompt.slice(0, 100).trim().toLowerCase();
  const prefix = prefixes.find((each) => start.startsWith(each));
  return prefix !== undefined && !/^summary\s+\S/.test(start.slice(prefix.length));
}
