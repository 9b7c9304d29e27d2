import { excerpt } from "../util/text.ts";
import { type Document, wordingIn } from "./document.ts";
import { isId } from "./ids.ts";
import { isOpen, type ThreadFacts } from "./thread.ts";

/** Somewhere that items come from. */
export interface Source {
  /**
   * A `project` has the tree of threads, and a `branch` has rules for its root. Each of the others is a memory beside
   * the project: one thread, whose id is that memory's name in words, and whose items hold in every thread.
   */
  kind: "project" | "branch" | "included" | "personal" | "conversation";
  /** The project's id, the branch's name or the included folder. */
  name: string;
  threads: readonly SourceThread[];
}

export interface SourceThread {
  facts: ThreadFacts;
  documents: readonly Document[];
}

/** Only what holds is loaded or flagged. Anything else that is shown is marked. */
export const STATES = ["holds", "elsewhere", "superseded", "expired", "withdrawn"] as const;
export type State = typeof STATES[number];

/** An item, as it looks from one thread. */
export interface ViewItem {
  readonly document: Document;
  readonly source: Source;
  /** The thread that stores it, and the one that it counts as part of: that one, or the one that it has landed in. */
  readonly thread: ThreadFacts;
  readonly home: ThreadFacts;
  readonly origin: "thread" | "landed" | Exclude<Source["kind"], "project">;
  state: State;
  /** Whether it may be recalled while it is `elsewhere`. Another thread's State and thread-only items may not. */
  isShared: boolean;
  /** Another item stands for it, as a parent's copy does after a merge. */
  isCopy?: boolean;
  replacedBy?: ViewItem;
  /** What it names as superseded, whether or not that has any effect here. */
  replaces?: ViewItem[];
  /** How many of the items that it names are nowhere to be found. */
  missingTargets?: number;
}

/** The one answer to what holds in a thread. */
export class View {
  #items?: ViewItem[];
  #byKey?: Map<string, ViewItem[]>;

  /** `chain` is from the root down to the thread. `all` has copies and bare headings too, each thread's in order. */
  constructor(readonly chain: readonly ThreadFacts[], readonly all: readonly ViewItem[]) {}

  get thread(): ThreadFacts {
    return this.chain.at(-1)!;
  }

  get items(): readonly ViewItem[] {
    this.#items ??= this.all.filter(({ isCopy, document }) => !isCopy && document.kind !== "heading");
    return this.#items;
  }

  get holding(): ViewItem[] {
    return this.items.filter(({ state }) => state === "holds");
  }

  /** Every copy of an item, in whatever thread. */
  withKey(key: string): readonly ViewItem[] {
    if (!this.#byKey) {
      this.#byKey = Map.groupBy(this.all, ({ document }) => document.key);
      for (const item of this.all) {
        for (const former of item.document.formerKeys ?? []) {
          if (!this.#byKey.has(former)) this.#byKey.set(former, [item]);
        }
      }
    }
    return this.#byKey.get(key) ?? [];
  }

  /** Of an item's copies, the one that counts most here. */
  find(key: string): ViewItem | undefined {
    const order = (item: ViewItem): number => 2 * STATES.indexOf(item.state) + Number(!item.isShared);
    return this.withKey(key).filter(({ isCopy }) => !isCopy).sort((a, b) => order(a) - order(b))[0];
  }

  /** Whether it is superseded, expired or withdrawn wherever it is stored. */
  hasEnded(key: string): boolean {
    const item = this.find(key);
    return item !== undefined && !isLive(item);
  }

  /** The item if it may be recalled, or else what has superseded it. */
  recallable(key: string): ViewItem | undefined {
    const passed = new Set<ViewItem>();
    for (let item = this.find(key); item && !passed.has(item); item = item.replacedBy) {
      if (item.state === "holds" || (item.state === "elsewhere" && item.isShared)) return item;
      passed.add(item);
    }
    return undefined;
  }
}

/** Whether it holds, here or elsewhere. */
export function isLive({ state }: ViewItem): boolean {
  return state === "holds" || state === "elsewhere";
}

/** Whether one of the project's threads has it, in this checkout. */
export function isProjects({ source }: ViewItem): boolean {
  return source.kind === "project";
}

/** Whether it is in a memory beside the project, from which nothing may slip into the project's files. */
export function isBeside({ source }: ViewItem): boolean {
  return source.kind !== "project" && source.kind !== "branch";
}

/** By the kind of an item's source, the kinds whose items it can supersede besides those of that very source. */
const REPLACEABLE: Record<Source["kind"], readonly Source["kind"][]> = {
  project: ["project", "branch", "included"],
  branch: ["project", "branch", "included"],
  included: [],
  personal: ["personal"],
  conversation: ["project", "branch", "included", "personal", "conversation"],
};

export function mayReplace(newer: Source["kind"], older: ViewItem): boolean {
  return REPLACEABLE[newer].includes(older.source.kind);
}

/** A thread, or a memory beside the project, as a label names it. */
export function labelOfThread(id: string): string {
  return isId(id) ? `thread ${id}` : id;
}

/** What must be said of an item wherever it is shown. Nothing, if it holds and this checkout has it. */
export function markOf({ state, source, thread, home, replacedBy }: ViewItem): string | undefined {
  switch (state) {
    case "holds":
      return source.kind === "branch" ? `not yet merged: from ${excerpt(source.name)}` : undefined;
    case "elsewhere":
      if (source.kind === "branch") return `on branch ${excerpt(source.name)}`;
      if (thread.status === "abandoned") return "abandoned";
      return isOpen(home) ? "still open elsewhere" : "closed";
    case "superseded": {
      const where = replacedBy!.thread === thread ? "" : ` in ${replacedBy!.home.id}`;
      return `replaced${where} by "${excerpt(wordingIn(replacedBy!.document))}"`;
    }
    case "expired":
      return "expired";
    case "withdrawn":
      return thread.status === "abandoned"
        ? "withdrawn with its thread"
        : `no longer in ${thread.mergedInto ?? thread.id}`;
  }
}

/** Whose rule it is, unless it is the user's: the agent should know whom it would be overruling. */
export function teammatesMark({ document: { section, details: { author } }, origin }: ViewItem, user: string): string {
  const isOwn = author === user || origin === "personal" || origin === "conversation";
  return section === "constraints" && author && !isOwn ? `by ${excerpt(author, 40)}` : "";
}
