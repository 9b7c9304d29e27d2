import { MEMORY_FOR } from "../model/audience.ts";
import type { Document } from "../model/document.ts";
import { documentsIn, documentsOf } from "../model/documents.ts";
import { isId } from "../model/ids.ts";
import { parseSummary } from "../model/summary.ts";
import { newThread, ROOT, type Thread } from "../model/thread.ts";
import type { View } from "../model/view.ts";
import type { Session } from "../session/session.ts";
import { Threads } from "../store/threads.ts";
import { buildCatalog } from "../view/build_catalog.ts";
import type { Catalog } from "../view/catalog.ts";
import { neighboursOf } from "../view/sources/neighbours.ts";
import { Overview } from "./overview.ts";
import { viewOf } from "./views.ts";

/** One project of a store, open for reading. Threads change through a `Writer`. */
export class Workspace extends Overview {
  #threads?: Threads;

  get threads(): Threads {
    this.#threads ??= new Threads(this.store, this.project);
    return this.#threads;
  }

  /** What holds in a thread. */
  view(thread: { id: string }): View {
    return viewOf(this, thread);
  }

  override documentsOf(thread: string): Document[] {
    if (isId(thread)) return documentsOf(this.threads.find(thread) ?? newThread(thread));
    if (thread === MEMORY_FOR.task) return documentsIn(parseSummary(this.taskItems));
    const neighbours = neighboursOf(this.store, this.project, this.catalog.root.createdAt);
    return neighbours.find(({ id }) => id === thread)?.read().documents ?? [];
  }

  /** A conversation's active thread, with its summary. */
  threadOf(session: Session): Thread {
    return this.threads.find(session.state.thread) ?? this.threads.find(ROOT)!;
  }

  override changed(): void {
    super.changed();
    this.threads.refresh();
  }

  protected override makeCatalog(previous: Catalog | undefined): Catalog {
    return buildCatalog(this.records, this.threads, this.now, previous);
  }
}
