import { isInherited, isLasting } from "../markdown/sections.ts";
import type { Card, Shelf, ShelvedThread } from "./segment.ts";

/** An item on a shelf. */
export interface Slot {
  shelf: Shelf;
  index: number;
}

/** An item that holds, ready to be shown. */
export interface Recollection extends Card {
  key: string;
  thread: ShelvedThread;
  /** Whether its thread is the conversation's own or one above it. */
  isInChain: boolean;
  /** Whether it is from work that is neither this conversation's nor finished. */
  isOpenElsewhere: boolean;
}

/** A project's items, as they look from one thread. */
export class Library {
  readonly #threads: Map<string, ShelvedThread>;
  readonly #replacers = new Map<string, Slot[]>();

  /** `chain` has the ids from the root down to the conversation's thread. */
  constructor(
    readonly shelves: readonly Shelf[],
    readonly chain: readonly string[],
    readonly hasLanded: (thread: ShelvedThread) => boolean = () => false,
  ) {
    this.#threads = new Map(shelves.flatMap(({ head }) => head.threads).map((thread) => [thread.id, thread]));
    for (const shelf of shelves) {
      for (const [index, keys] of shelf.head.supersedes) {
        for (const key of keys) this.#replacers.set(key, [...this.#replacers.get(key) ?? [], { shelf, index }]);
      }
    }
  }

  /** The item if it may be recalled here, or the one that has superseded it. */
  current(slot: Slot): Recollection | undefined {
    const passed = new Set<string>();
    for (let found = this.#read(slot); this.#mayBeRecalled(found) && !passed.has(found.key);) {
      const newer = this.#replacementOf(found);
      if (!newer) return found;
      passed.add(found.key);
      found = newer;
    }
    return undefined;
  }

  /** Every copy of an item, whether or not it holds. */
  slotsOf(key: string): Slot[] {
    return this.shelves.flatMap((shelf) => shelf.indexesOf(key).map((index) => ({ shelf, index })));
  }

  #read({ shelf, index }: Slot): Recollection {
    const thread = shelf.threadOf(index);
    const isInChain = this.chain.includes(thread.id);
    const isOpenElsewhere = !isInChain && thread.status === "active" && !this.hasLanded(thread);
    return { ...shelf.cardOf(index), key: shelf.keyOf(index), thread, isInChain, isOpenElsewhere };
  }

  #mayBeRecalled({ thread, section, details, isInChain }: Recollection): boolean {
    if (isInChain) return isInherited(section) || thread.id === this.chain.at(-1);
    if (!isInherited(section) || details.threadOnly) return false;
    if (thread.status === "abandoned") return section === "dead-ends";
    // What a merge carried is the parent's now, and may have been retracted there.
    return !thread.isMerged || !isLasting(section);
  }

  /** An item is superseded by what holds here, or by what holds in its own thread. */
  #replacementOf(older: Recollection): Recollection | undefined {
    const slots = this.#replacers.get(older.key);
    if (!slots) return undefined;
    const above = new Set<string>();
    for (
      let id: string | null | undefined = older.thread.id;
      id && !above.has(id);
      id = this.#threads.get(id)?.parentId
    ) {
      above.add(id);
    }
    return slots.map((slot) => this.#read(slot)).find(({ key, thread, details, isInChain }) =>
      key !== older.key && (isInChain || above.has(thread.id) || (!details.threadOnly && this.hasLanded(thread))) &&
      (details.at ?? "") >= (older.details.at ?? "")
    );
  }
}
