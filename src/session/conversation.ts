import { localPath, readRecord, safeName, writeRecord } from "../store/local.ts";
import type { Store } from "../store/locate.ts";
import { entriesOf } from "../util/files.ts";
import { conform } from "../util/json.ts";
import { digest } from "../util/text.ts";
import { TRAIL_SHAPE } from "./handoff/trail.ts";
import { NEW_METER } from "./meter.ts";
import { DEFAULT_OPTIONS } from "./options.ts";
import { NO_REMINDERS } from "./reminders.ts";
import { NO_WINDOW } from "./window.ts";

/** What has been done on one thread since it was last saved. */
export const NO_WORK = {
  /** As `project/thread`. */
  thread: "",
  tokens: 0,
  /** From the top of the checkout, the latest last. */
  edited: [] as string[],
  /** `tokens` at the last reminder. */
  remindedAt: 0,
  trail: TRAIL_SHAPE,
  /** The place that it is listed at, for a hand-off. */
  listedAt: "",
  /** Whether a compaction has taken it out of the agent's sight. */
  isHidden: false,
};

/** The shape of what is kept about a conversation. An empty string or 0 means unknown. */
const SHAPE = {
  id: "",
  /** The last session start: its source, its time, and whether the plugin or the user's own hooks delivered it. */
  start: { source: "", at: 0, byPlugin: false },
  /** The process that it runs in. */
  host: 0,
  hasEnded: false,
  cwd: "",
  transcript: "",
  project: "",
  thread: "",
  /** The checkout and branch on which `thread` was chosen. */
  checkout: "",
  branch: "",
  /** Names the place and the text of the last context that the agent was given. */
  shownPlace: "",
  shownText: "",
  meter: NEW_METER,
  window: NO_WINDOW,
  work: NO_WORK,
  /** Unsaved work on the threads that it has left. */
  parked: [NO_WORK],
  saves: 0,
  reminders: NO_REMINDERS,
  /** When the brief was last supplied, and by which set of hooks. */
  brief: { at: 0, byPlugin: false },
  hasStatusLine: false,
  /** Names for the latest journal entries, so that one delivered twice is written once. */
  journalled: [""],
  /** The answer that the last Stop found, and whether another must have been given since. */
  lastStop: { answer: "", isOutdated: false },
  /** As its hooks have them. The host gives the status line none. */
  options: { ...DEFAULT_OPTIONS, areKnown: false },
};

export type Conversation = typeof SHAPE;
export type Work = typeof NO_WORK;

/** A conversation that carries on from another has its place and its window, but none of its work. */
export function newConversation(id: string, before?: Conversation): Conversation {
  const { cwd, project, thread, checkout, branch, window } = before ?? {};
  return conform({ id, cwd, project, thread, checkout, branch, window }, SHAPE);
}

export function readConversation(store: Store, id: string | undefined): Conversation | undefined {
  const record = id ? readRecord(store, nameOf(id), SHAPE) : undefined;
  return record?.id === id ? record : undefined;
}

export function allConversations(store: Store): Conversation[] {
  return entriesOf(localPath(store, "conversations")).flatMap(({ name }) =>
    readRecord(store, `conversations/${name}`, SHAPE) ?? []
  ).filter(({ id }) => id);
}

export function writeConversation(store: Store, conversation: Conversation, options?: { erasesPast: boolean }): void {
  writeRecord(store, nameOf(conversation.id), conversation, options);
}

/** Whether the other set of hooks, the plugin's or the user's own, has just delivered the same event. */
export function isEcho(previous: { at: number; byPlugin: boolean }, byPlugin: boolean): boolean {
  return previous.byPlugin !== byPlugin && Math.abs(Date.now() - previous.at) < 5_000;
}

/** Names the checkout, branch and thread that a conversation is on. */
export function placeOf({ checkout, branch, project, thread }: Conversation): string {
  return digest([checkout, branch, project, thread].join("\n"));
}

function nameOf(id: string): string {
  return `conversations/${safeName(id)}.json`;
}
