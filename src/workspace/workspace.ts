import { resolve } from "../model/resolve.ts";
import { ROOT, type Thread } from "../model/thread.ts";
import type { View } from "../model/view.ts";
import type { Session } from "../session/session.ts";
import { Threads } from "../store/threads.ts";
import { dayOf } from "../util/time.ts";
import { buildCatalog } from "../view/build_catalog.ts";
import type { Catalog } from "../view/catalog.ts";
import type { Searchable } from "../view/recall.ts";
import { Index, segmentFor } from "../view/segment.ts";
import { indexedText, projectSource, segmentsOf } from "../view/sources/project.ts";
import { Overview } from "./overview.ts";

/** What a server resolved last, since most of its hooks ask the same. */
let latest: { stamp: string; view: View } | undefined;

/** One project of a store, open for reading. Threads change through a `Writer`. */
export class Workspace extends Overview {
  #threads?: Threads;

  get threads(): Threads {
    this.#threads ??= new Threads(this.store, this.project);
    return this.#threads;
  }

  /** What holds in a thread. */
  view({ id }: { id: string }): View {
    const catalog = this.confirm();
    const stamp = `${catalog.dir} ${catalog.stored.version} ${id}`;
    if (latest?.stamp !== stamp) {
      const project = projectSource(this.threads, catalog, segmentsOf(this.records, this.threads, catalog));
      latest = { stamp, view: resolve([project, ...catalog.stored.others], id, dayOf(this.now)) };
    }
    return latest.view;
  }

  /** The same, with the index of every item's words. */
  searchable(thread: { id: string }): Searchable {
    const view = this.view(thread);
    const own = segmentsOf(this.records, this.threads, this.catalog).map((segment) => segment.indexed());
    const others = this.catalog.stored.others.flatMap(({ threads }) => threads.flatMap(({ documents }) => documents));
    return { view, index: new Index(others.length ? [...own, segmentFor(others, indexedText)] : own) };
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
