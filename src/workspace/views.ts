import type { Document } from "../model/document.ts";
import { resolve } from "../model/resolve.ts";
import { View } from "../model/view.ts";
import { dayOf } from "../util/time.ts";
import type { Searchable } from "../view/recall.ts";
import { Index, segmentFor } from "../view/segment.ts";
import { indexedText, type ItemReader, projectSource, segmentsOf } from "../view/sources/project.ts";
import { Overview } from "./overview.ts";

/** What a server resolved last, since most of its hooks ask the same. */
let latest: { stamp: string; view: View; index?: Index<Document> } | undefined;

/** What holds in a thread. */
export function viewOf(overview: Overview, { id }: { id: string }): View {
  const catalog = overview.confirm();
  const stamp = `${catalog.dir} ${catalog.stored.version} ${id}`;
  if (latest?.stamp !== stamp) {
    const project = projectSource(overview.project, catalog, segmentsOf(readerOf(overview), catalog));
    latest = { stamp, view: resolve([project, ...catalog.stored.others], id, dayOf(overview.now)) };
  }
  return latest.view;
}

/** The same, with the index of every item's words. */
export function searchableIn(overview: Overview, thread: { id: string }): Searchable {
  const view = viewOf(overview, thread);
  latest!.index ??= indexOf(overview);
  return { view, index: latest!.index };
}

function indexOf(overview: Overview): Index<Document> {
  const { catalog } = overview;
  const own = segmentsOf(readerOf(overview), catalog).map((segment) => segment.indexed());
  const others = catalog.stored.others.flatMap(({ threads }) => threads.flatMap(({ documents }) => documents));
  return new Index(others.length ? [...own, segmentFor(others, indexedText)] : own);
}

function readerOf(overview: Overview): ItemReader {
  const { records, catalog: { dir, stored: { edition } } } = overview;
  return { records, dir, edition, documentsOf: (thread) => overview.documentsOf(thread) };
}
