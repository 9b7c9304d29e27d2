import { type Project, ROOT, type Thread } from "../memory/thread.ts";
import { threadKey } from "../session/place.ts";
import type { Session } from "../session/session.ts";
import { Catalog } from "../store/cache/catalog.ts";
import type { Config } from "../store/config.ts";
import type { Store } from "../store/locate.ts";
import type { Records } from "../store/records.ts";
import { Threads } from "../store/threads.ts";

/** One project of a store, open for reading. Threads change through a `Writer`. */
export class Workspace {
  readonly store: Store;
  readonly threads: Threads;
  readonly catalog: Catalog;

  /** `records` is where its caches go. */
  constructor(readonly records: Records, readonly config: Config, readonly project: Project) {
    this.store = records.store;
    this.threads = new Threads(this.store, project, records);
    this.catalog = new Catalog(this.threads);
  }

  /** A conversation's active thread. */
  threadOf(session: Session): Thread {
    return this.threads.find(session.state.thread) ?? this.threads.find(ROOT)!;
  }

  /** Whether a thread, named as `project/thread`, may still be worked on. One that isn't here may be, on its branch. */
  isOpen(key: string): boolean {
    const prefix = this.keyOf("");
    return !key.startsWith(prefix) || (this.threads.find(key.slice(prefix.length))?.status ?? "active") === "active";
  }

  keyOf(thread: string): string {
    return threadKey({ project: this.project.id, thread });
  }
}
