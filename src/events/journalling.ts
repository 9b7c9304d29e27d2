import type { Caller } from "../session/caller.ts";
import { type Event, withoutTask } from "../session/handoff/trail.ts";
import { writeEntry } from "../session/journal/write.ts";
import { logFailure } from "../store/failures.ts";
import { masked } from "../store/secrets.ts";
import { clip } from "../util/text.ts";
import type { Scope } from "../workspace/workspace.ts";

/** In UTF-16 units. */
const LONGEST = { prompt: 256_000, command: 4_000, answer: 600, task: 300, edit: 1_000 };
/** A secret is recognised only whole, so masking looks this far past a cut. */
const LONGEST_SECRET = 12_000;

/** Events as they may be stored: none with the journal off. This waits, so it comes before the lock is taken. */
export function prepared(caller: Caller, events: readonly Event[]): Promise<Event[]> {
  const wanted = caller.options?.journal ? events.filter(({ text }) => text.trim()) : [];
  return Promise.all(wanted.map(async (event) => {
    const limit = LONGEST[event.kind];
    return { ...event, text: clip(await masked(event.text.slice(0, limit + LONGEST_SECRET)), limit) };
  }));
}

/** Appending needs no lock. A journal that can't be written must not keep the hook from its other work. */
export function journal(
  { store, conversation, options }: Scope,
  events: readonly Event[],
  id?: string,
): void {
  if (!options.journal) return;
  try {
    for (const event of events) writeEntry(store, conversation, event, id);
  } catch (error) {
    logFailure(store, "writing the journal", error);
  }
}

/** Forgets the tasks that have ended. */
export function settleTasks({ conversation: { work } }: Scope, hasEnded: (task: string) => boolean): void {
  work.trail = work.trail.tasks.map(({ task }) => task).filter(hasEnded).reduce(withoutTask, work.trail);
}
