import { MEMORY_FOR } from "../model/audience.ts";
import type { Document } from "../model/document.ts";
import { resolve } from "../model/resolve.ts";
import { factsOf, newThread } from "../model/thread.ts";
import type { Source, View } from "../model/view.ts";
import { cached } from "../store/cache.ts";
import { digest } from "../util/text.ts";
import { dayOf } from "../util/time.ts";
import type { Searchable } from "../view/recall.ts";
import { Index, segmentFor } from "../view/segment.ts";
import { indexedText, type ItemReader, projectSource, segmentOf, segmentsOf } from "../view/sources/project.ts";
import { existenceIn } from "./checkout_paths.ts";
import { Overview } from "./overview.ts";

/** What a server resolved last, since most of its hooks ask the same. */
let latest: { stamp: string; view: View; index?: Index<Document> } | undefined;

/** What holds in a thread. */
export function viewOf(overview: Overview, thread: { id: string }): View {
  overview.confirm();
  return glanceAt(overview, thread).view;
}

/** The same, with the index of every item's words. */
export function searchableIn(overview: Overview, thread: { id: string }): Searchable {
  overview.confirm();
  const { view, index, exists } = glanceAt(overview, thread);
  return { view, index, exists };
}

/** As that, but without a look at each thread's file. It is only for finding that there is nothing to say. */
export function glanceAt(overview: Overview, { id }: { id: string }): Searchable {
  const { catalog } = overview;
  const stamp = `${catalog.dir} ${catalog.stored.version} ${id} ${overview.taskItems}`;
  if (latest?.stamp !== stamp) {
    const project = projectSource(overview.project, catalog, segmentsOf(readerOf(overview), catalog));
    const sources = [project, ...catalog.stored.others, ...neighbourSources(overview), ...taskSources(overview)];
    latest = { stamp, view: resolve(sources, id, dayOf(overview.now)) };
  }
  const known = latest;
  return {
    view: known.view,
    exists: existenceIn(overview.store),
    get index(): Index<Document> {
      known.index ??= indexOf(overview);
      return known.index;
    },
  };
}

function neighbourSources(overview: Overview): Source[] {
  return overview.catalog.stored.neighbours.map((facts) => {
    const documents = facts.hasSummary ? segmentOf(readerOf(overview), [facts]).documents[0]! : [];
    return { kind: facts.kind, name: facts.name, threads: [{ facts, documents }] };
  });
}

function taskSources(overview: Overview): Source[] {
  const { records, taskItems } = overview;
  if (!taskItems) return [];
  const documents = cached(records, `task-${digest(taskItems)}`, "", () => overview.documentsOf(MEMORY_FOR.task));
  return [{ kind: "conversation", name: "", threads: [{ facts: factsOf(newThread(MEMORY_FOR.task)), documents }] }];
}

function indexOf(overview: Overview): Index<Document> {
  const { catalog } = overview;
  const reader = readerOf(overview);
  const beside = catalog.stored.neighbours.filter(({ hasSummary }) => hasSummary).map((each) =>
    segmentOf(reader, [each])
  );
  const own = [...segmentsOf(reader, catalog), ...beside].map((segment) => segment.indexed());
  const others = [...catalog.stored.others, ...taskSources(overview)].flatMap(({ threads }) =>
    threads.flatMap(({ documents }) => documents)
  );
  return new Index(others.length ? [...own, segmentFor(others, indexedText)] : own);
}

function readerOf(overview: Overview): ItemReader {
  const { records, catalog: { dir, stored: { edition } } } = overview;
  return { records, dir, edition, documentsOf: (thread) => overview.documentsOf(thread) };
}
