import { MEMORY_FOR } from "../model/audience.ts";
import { factsOf, newThread } from "../model/thread.ts";
import type { Source, View } from "../model/view.ts";
import { cached } from "../store/cache.ts";
import { digest } from "../util/text.ts";
import { dayOf } from "../util/time.ts";
import { Memory, type StoredSource } from "../view/memory.ts";
import type { Searchable } from "../view/recall.ts";
import { type ItemReader, segmentOf, segmentOfSource, segmentsOf } from "../view/sources/project.ts";
import { existenceIn } from "./checkout_paths.ts";
import { Overview } from "./overview.ts";

/** What a server opened last, since most of its hooks ask the same. */
let latest: { stamp: string; memory: Memory } | undefined;

/** What holds in a thread. */
export function viewOf(overview: Overview, thread: { id: string }): View {
  return searchableIn(overview, thread).memory.view;
}

/** The memory as it looks from a thread. */
export function searchableIn(overview: Overview, thread: { id: string }): Searchable {
  overview.confirm();
  return glanceAt(overview, thread);
}

/** As that, but without a look at each thread's file. It is only for finding that there is nothing to say. */
export function glanceAt(overview: Overview, { id }: { id: string }): Searchable {
  const { catalog } = overview;
  const stamp = `${catalog.dir} ${catalog.stored.version} ${id} ${overview.taskItems}`;
  if (latest?.stamp !== stamp) latest = { stamp, memory: new Memory(sourcesOf(overview), id, dayOf(overview.now)) };
  return { memory: latest.memory, exists: existenceIn(overview.store) };
}

function sourcesOf(overview: Overview): StoredSource[] {
  const { project, catalog, records } = overview;
  const { edition, others, neighbours } = catalog.stored;
  const reader: ItemReader = { records, dir: catalog.dir, edition, documentsOf: (id) => overview.documentsOf(id) };
  return [
    { kind: "project", name: project.id, threads: catalog.threads, segments: segmentsOf(reader, catalog) },
    ...others.map(asStored),
    ...neighbours.map((facts) => {
      const segments = facts.hasSummary ? [segmentOf(reader, [facts])] : [];
      return { kind: facts.kind, name: facts.name, threads: [facts], segments };
    }),
    ...taskSources(overview).map(asStored),
  ];
}

function asStored(source: Source): StoredSource {
  const segment = segmentOfSource(source);
  return { ...source, threads: segment.threads, segments: [segment] };
}

function taskSources(overview: Overview): Source[] {
  const { records, taskItems } = overview;
  if (!taskItems) return [];
  const documents = cached(records, `task-${digest(taskItems)}`, "", () => overview.documentsOf(MEMORY_FOR.task));
  return [{ kind: "conversation", name: "", threads: [{ facts: factsOf(newThread(MEMORY_FOR.task)), documents }] }];
}
