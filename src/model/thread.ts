import type { Damage } from "../util/problem.ts";
import { oneLine } from "../util/text.ts";
import type { Summary } from "./summary.ts";

export const ROOT = "main";
export const STATUSES = ["active", "done", "abandoned"] as const;
export type Status = typeof STATUSES[number];

export interface Project {
  id: string;
  title: string;
  systemContext: string;
  mode: "solo" | "team";
  /** From the store's root, the folder whose conversations use it. */
  folder?: string;
  /** The folders of other stores, whose `main` holds here too. From the store's root. */
  includes?: string[];
  /** It stands in where there is no project, so that the user's own memory can be read there. */
  isAbsent?: boolean;
  damage?: Damage;
}

export interface Thread {
  id: string;
  title: string;
  parentId: string | null;
  /** Empty means unowned. */
  author: string;
  createdAt: string;
  updatedAt: string;
  status: Status;
  branch?: string;
  commit?: string;
  paths: readonly string[];
  /** By path, the content that was summarised. */
  fingerprints: Readonly<Record<string, string>>;
  mergedInto?: string;
  /**
   * The ids of the items that its merge copied, and of those among them that a note has since retracted. A branch that
   * didn't know of the merge may still bring notes. A merge by an earlier release has no list.
   */
  carried?: readonly string[];
  takenBack?: readonly string[];
  /** The notes that the file has taken in. Readers ignore them, because a squash can bring a deleted one back. */
  folded: readonly string[];
  /** The saves and retractions among those that found their work done already. Only `foldNotes` brings it up to date. */
  repeats: readonly string[];

  /**
   * When each uninherited section was last replaced or (with `+` after its name) added to, and when the status and the
   * parent were last set. A note from a branch that merges late must not undo what is newer.
   */
  setAt: Readonly<Record<string, string>>;
  /** Set by a note, where the file itself couldn't be removed. */
  isDeleted?: boolean;
  /** Read from its branch, because a rebase or a bisect has taken its file away for now. */
  isAway?: boolean;
  /** Front matter lines that aren't ours, kept as they are. */
  foreign: readonly string[];
  summary: Summary;
  /** Set on the stand-in for a file that can't be read: it holds the thread's place in the tree and nothing else. */
  damage?: Damage;
}

export function newThread(id: string, fields: Partial<Thread> = {}): Thread {
  const parentId = id === ROOT ? null : ROOT;
  const blank = { author: "", createdAt: "", updatedAt: "", paths: [], fingerprints: {}, foreign: [], summary: [] };
  return { id, title: id, parentId, status: "active", folded: [], repeats: [], setAt: {}, ...blank, ...fields };
}

/** All of a thread but its summary. */
export type ThreadHeader = Omit<Thread, "summary">;

const KNOWN_TO_HAVE_TEXT = new WeakSet<Thread>();

/**
 * A thread whose summary is worked out when first asked for. Most hooks need only the header, and parsing a large
 * summary would be most of their time.
 */
export function withLazySummary(header: ThreadHeader, compute: () => Summary, hasText: boolean): Thread {
  let summary: Summary | undefined;
  const thread = {
    ...header,
    get summary(): Summary {
      summary ??= compute();
      return summary;
    },
  };
  if (hasText) KNOWN_TO_HAVE_TEXT.add(thread);
  return thread;
}

/** Spreading a thread would work out its summary. */
export function headerOf(thread: Thread): ThreadHeader {
  const keys = Object.keys(thread).filter((key) => key !== "summary") as (keyof ThreadHeader)[];
  return Object.fromEntries(keys.map((key) => [key, thread[key]])) as ThreadHeader;
}

export function hasSummary(thread: Thread): boolean {
  return KNOWN_TO_HAVE_TEXT.has(thread) || thread.summary.length > 0;
}

/** What the readers of items need to know of a thread, without reading its file. */
export interface ThreadFacts extends
  Pick<
    Thread,
    | "id"
    | "title"
    | "author"
    | "parentId"
    | "status"
    | "branch"
    | "mergedInto"
    | "carried"
    | "takenBack"
    | "createdAt"
    | "updatedAt"
    | "isAway"
  > {
  hasSummary: boolean;
  isDamaged?: boolean;
  /** Its branch was merged into the history that this checkout builds on. */
  hasLanded?: boolean;
}

export function factsOf(thread: Thread): ThreadFacts {
  const { id, title, parentId, status, branch, mergedInto, carried, takenBack, createdAt, updatedAt, isAway } = thread;
  const content = { author: thread.author, hasSummary: hasSummary(thread), isDamaged: thread.damage && true };
  return {
    id,
    title,
    parentId,
    status,
    branch,
    mergedInto,
    carried,
    takenBack,
    createdAt,
    updatedAt,
    isAway,
    ...content,
  };
}

/** Whether it may still be worked on. */
export function isOpen({ status, hasLanded }: ThreadFacts): boolean {
  return status === "active" && !hasLanded;
}

export function abandonmentLead({ id, title }: Pick<Thread, "id" | "title">): string {
  return `Abandoned ${id} ("${oneLine(title)}"): `;
}
