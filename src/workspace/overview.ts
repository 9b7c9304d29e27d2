import { namesOfBranch } from "../git/refs.ts";
import type { Document } from "../model/document.ts";
import { isOpen, type Project, type ThreadFacts } from "../model/thread.ts";
import { threadKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { readCache, writeCache } from "../store/cache.ts";
import type { Config } from "../store/config.ts";
import type { Store } from "../store/locate.ts";
import { threadsFolder } from "../store/projects.ts";
import type { Records } from "../store/records.ts";
import { Catalog, catalogName, type CataloguedThread, occasionOf, type StoredCatalog } from "../view/catalog.ts";

/** What is stored is missing or outdated, and the code that makes it again is not loaded. */
export class NotStored extends Error {}

/**
 * One project, as far as its stored catalog tells. That is all that most hooks need, so they load
 * nothing that reads a thread. Where the catalog won't do, it throws `NotStored`.
 */
export class Overview {
  readonly store: Store;
  #catalog?: Catalog;
  #isConfirmed = false;

  constructor(
    readonly records: Records,
    readonly config: Config,
    readonly project: Project,
    readonly now: number,
    /** The one that it is open for, which may have items of its own. */
    readonly conversation?: { readonly taskItems: string },
  ) {
    this.store = records.store;
  }

  get taskItems(): string {
    return this.conversation?.taskItems ?? "";
  }

  /** It knows of every change but a file's being written in place. `confirm` looks for those. */
  get catalog(): Catalog {
    if (this.#catalog) return this.#catalog;
    const dir = threadsFolder(this.store, this.project.id);
    const stored = readCache<StoredCatalog>(this.records, catalogName(dir), "");
    const catalog = stored && new Catalog(stored, dir);
    this.#catalog = catalog?.isCurrent(occasionOf(this.store, this.project, this.now))
      ? catalog
      : this.#remade(catalog);
    return this.#catalog;
  }

  /** Looks at the files of these threads, or of all, which takes time in proportion. */
  confirm(threads?: readonly CataloguedThread[]): Catalog {
    const { catalog } = this;
    if (this.#isConfirmed) return catalog;
    if (!catalog.areUnchanged(threads)) this.#catalog = this.#remade(catalog);
    else if (!threads) this.#settle(catalog);
    return this.catalog;
  }

  /** After a write. */
  changed(): void {
    this.#catalog = undefined;
    this.#isConfirmed = false;
  }

  /** A conversation's active thread. */
  activeIn({ state }: Session): CataloguedThread {
    return this.catalog.find(state.thread) ?? this.catalog.root;
  }

  /** The current branch's oldest open thread, under any name that the branch has had. */
  threadOfBranch(): ThreadFacts | undefined {
    return namesOfBranch(this.store.here).map((name) => this.catalog.oldestOpenOn(name)).find(Boolean);
  }

  isLinkedHere({ branch }: { branch?: string }): boolean {
    return branch !== undefined &&
      (branch === this.store.here?.branch || namesOfBranch(this.store.here).includes(branch));
  }

  /** Whether a thread, named as `project/thread`, may still be worked on. One that isn't here may be, on its branch. */
  isOpen(key: string): boolean {
    const thread = this.threadWithKey(key);
    return !thread || isOpen(thread);
  }

  /** A week has hundreds of words, and few threads. */
  inOpenThreads<T extends { thread: string }>(words: readonly T[]): T[] {
    const open = [...new Set(words.map(({ thread }) => thread))].filter((key) => this.isOpen(key));
    return words.filter(({ thread }) => open.includes(thread));
  }

  keyOf(thread: string): string {
    return threadKey({ project: this.project.id, thread });
  }

  threadWithKey(key: string): ThreadFacts | undefined {
    const prefix = this.keyOf("");
    if (!key.startsWith(prefix)) return undefined;
    const id = key.slice(prefix.length);
    return this.catalog.find(id) ?? this.catalog.stored.neighbours.find((each) => each.id === id);
  }

  /** A thread's items, for when they aren't stored. */
  documentsOf(_thread: string): Document[] {
    throw new NotStored();
  }

  protected makeCatalog(_previous: Catalog | undefined): Catalog {
    throw new NotStored();
  }

  #settle(catalog: Catalog): void {
    this.#isConfirmed = true;
    const settled = catalog.settled();
    if (settled) writeCache(this.records, catalogName(catalog.dir), "", settled);
  }

  #remade(previous: Catalog | undefined): Catalog {
    this.#isConfirmed = true;
    return this.makeCatalog(previous);
  }
}
