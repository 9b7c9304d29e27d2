import { localPath, readRecord, safeName } from "../store/local.ts";
import type { PrivateFolder } from "../store/locate.ts";
import { entriesOf } from "../util/files.ts";
import { conform } from "../util/json.ts";
import type { WindowReport } from "./host_traits.ts";
import type { Task } from "./journal/entries.ts";
import { withoutTrails } from "./legacy_trail.ts";
import { type Meter, NEW_METER } from "./meter.ts";
import { DEFAULT_OPTIONS, type Options } from "./options.ts";
import type { Place } from "./place.ts";
import { NO_REMINDERS, type Reminders } from "./reminders.ts";
import { NEW_WATCH, type Watch } from "./watch.ts";
import { type Work, WORK_SHAPE } from "./work.ts";

/** What is kept about a conversation. An empty string or 0 means unknown. */
export interface Conversation extends Place {
  id: string;
  /** The agent program that it runs in, and that program's process. */
  hostName: string;
  pid: number;
  /** The conversation whose history, and so whose journal, it began with. */
  forkOf: string;
  /** Its last start, why, and which of the hooks that a host may run for one start have reported it. */
  start: Arrival & { source: string; parts: number[] };
  /** Whether a person is there: "yes", "no", or "" while that isn't known. */
  attended: string;
  /** The conversations whose words it has taken over, and those whose words await its first real prompt. */
  carries: string[];
  offered: string[];
  /** The files that were edited in those that are offered. */
  offeredFiles: string[];
  /** As Markdown, the items for a task that has no thread, and those that come with the offered words. */
  taskItems: string;
  offeredItems: string;
  /** Whether the user has said anything in it, and whether the agent is owed all that they have said. */
  hasWords: boolean;
  areWordsOwed: boolean;
  watch: Watch;
  /** How many more prompts must pass before the agent is again asked to save a rule. */
  quietFor: number;
  /** For the one request to save at a commit: the prompts so far, and whether it has been made or is needless. */
  atCommit: { prompts: number; isSpent: boolean };
  /** Whether its host has reported its end, and when it last did. */
  hasEnded: boolean;
  endedAt: number;
  /** Another conversation has taken over from it, which its host may report only much later. */
  isLeft: boolean;
  /** Until the user has said more than a greeting. */
  awaitsFirstPrompt: boolean;
  /** The end of the last time whose prompts were taken back. */
  rewoundAt: number;
  cwd: string;
  transcript: string;
  meter: Meter;
  window: WindowReport;
  work: Work;
  /** Unsaved work on the threads that it has left. */
  parked: Work[];
  /** The committed work that it last left behind: when that was committed, and on which branch if not the trunk. */
  finished: { at: number; branch: string; work: Work };
  /** What is running in the background. */
  tasks: Task[];
  /** Tasks given to subagents that haven't started yet, oldest first. */
  delegated: Delegation[];
  saves: number;
  /** Lines for the user, waiting for a hook: a tool's reply goes only to the model. */
  notices: string[];
  reminders: Reminders;
  /** When the brief was last supplied. */
  brief: Arrival;
  hasStatusLine: boolean;
  /** Names for the latest journal entries, so that one delivered twice is written once. */
  journalled: string[];
  /** The answer that the last turn ended with, and whether another must have been given since. */
  lastStop: { answer: string; isOutdated: boolean };
  /** As its hooks have them. The host gives the status line none. */
  options: Options & { areKnown: boolean };
}

export interface Delegation {
  call: string;
  /** The kind of subagent. */
  type: string;
  /** The keys of the items about its task. */
  items: string[];
}

/** When an event came, and whether the plugin's hooks or the user's own brought it. */
export interface Arrival {
  at: number;
  byPlugin: boolean;
}

const SHAPE: Conversation = {
  id: "",
  hostName: "",
  pid: 0,
  forkOf: "",
  start: { source: "", at: 0, byPlugin: false, parts: [0] },
  attended: "",
  carries: [""],
  offered: [""],
  offeredFiles: [""],
  taskItems: "",
  offeredItems: "",
  hasWords: false,
  areWordsOwed: false,
  watch: NEW_WATCH,
  quietFor: 0,
  atCommit: { prompts: 0, isSpent: false },
  hasEnded: false,
  endedAt: 0,
  isLeft: false,
  awaitsFirstPrompt: false,
  rewoundAt: 0,
  cwd: "",
  transcript: "",
  project: "",
  thread: "",
  checkout: "",
  branch: "",
  meter: NEW_METER,
  window: { compactsAt: 0, inferred: 0, model: 0, peak: 0 },
  work: WORK_SHAPE,
  parked: [WORK_SHAPE],
  finished: { at: 0, branch: "", work: WORK_SHAPE },
  tasks: [{ task: "", text: "" }],
  delegated: [{ call: "", type: "", items: [""] }],
  saves: 0,
  notices: [""],
  reminders: NO_REMINDERS,
  brief: { at: 0, byPlugin: false },
  hasStatusLine: false,
  journalled: [""],
  lastStop: { answer: "", isOutdated: false },
  options: { ...DEFAULT_OPTIONS, areKnown: false },
};

/** A conversation that carries on from another has its place and its window, but none of its work. */
export function newConversation(id: string, before?: Conversation): Conversation {
  const { cwd, project, thread, checkout, branch, window } = before ?? {};
  return conform({ id, cwd, project, thread, checkout, branch, window }, SHAPE);
}

export function readConversation(store: PrivateFolder, id: string | undefined): Conversation | undefined {
  const conversation = id ? readNamed(store, conversationFile(id)) : undefined;
  return conversation?.id === id ? conversation : undefined;
}

export function allConversations(store: PrivateFolder): Conversation[] {
  return entriesOf(localPath(store, "conversations"))
    .flatMap(({ name }) => readNamed(store, `conversations/${name}`) ?? [])
    .filter(({ id }) => id);
}

/** As it is stored. There the process id is called `host`. */
export function recordOf({ pid, ...rest }: Conversation): object {
  return { ...rest, host: pid };
}

export function conversationFile(id: string): string {
  return `conversations/${safeName(id)}.json`;
}

/** Whether the other set of hooks, the plugin's or the user's own, has just delivered the same event. */
export function isEcho(previous: Arrival, { at, byPlugin }: Arrival): boolean {
  return previous.byPlugin !== byPlugin && isJustAfter(previous, at);
}

export function isJustAfter(previous: Arrival, now: number): boolean {
  return Math.abs(now - previous.at) < 5_000;
}

function readNamed(store: PrivateFolder, name: string): Conversation | undefined {
  const record = readRecord<Record<string, unknown>>(store, name, {});
  if (!record) return undefined;
  const { host, ...rest } = withoutTrails(record);
  return conform({ ...rest, pid: host }, SHAPE);
}

/** The conversations whose words one carries, and then itself. */
export function lineageOf({ id, forkOf, carries }: Conversation): string[] {
  return [...new Set([...carries, forkOf, id])].filter(Boolean);
}
