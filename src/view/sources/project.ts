import type { Document } from "../../model/document.ts";
import { isId } from "../../model/ids.ts";
import { ROOT, type ThreadFacts } from "../../model/thread.ts";
import type { Source } from "../../model/view.ts";
import { cached } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
import { elementsOf } from "../../util/lists.ts";
import { compare, digest } from "../../util/text.ts";
import type { Catalog, CataloguedThread } from "../catalog.ts";
import { termsOfItems } from "../item_index.ts";
import type { Terms } from "../segment.ts";
import { ITEMS_FORMAT, type StoredItems } from "../stored_items.ts";
import { TERMS_FORMAT } from "../stored_terms.ts";

/** A save outdates only its own thread's segment. The root, which is the largest, has one to itself. */
const SEGMENTS = 8;

/** The items of some threads. */
export interface ThreadSegment extends StoredItems {
  threads: readonly ThreadFacts[];
  /** Their words are indexed when first asked for. */
  terms(): Terms;
}

/** Where a project's items are stored, and how a thread's are read if they aren't. */
export interface ItemReader {
  records: Records;
  /** The folder of the threads. */
  dir: string;
  edition: string;
  documentsOf(thread: string): Document[];
}

export function segmentsOf(reader: ItemReader, { stored }: Catalog): ThreadSegment[] {
  const groups = [...Map.groupBy(stored.threads, ({ id }) => segmentName(id))].sort(([a], [b]) => compare(a, b));
  return groups.map(([, members]) => segmentOf(reader, members));
}

export function segmentOf(
  { records, dir, edition, documentsOf }: ItemReader,
  members: readonly CataloguedThread[],
): ThreadSegment {
  const name = `${digest(dir)}-${segmentName(members[0]!.id)}`;
  const stamp = [edition, ...members.map(({ id, stamp, content }) => `${id} ${stamp} ${content ?? ""}`)].join();
  const read = (): StoredItems => itemsOf(members.map(({ id }) => documentsOf(id)));
  const items = cached(records, `items-${name}`, stamp, read, ITEMS_FORMAT);
  const index = (): Terms => termsOfItems(elementsOf(items.documents));
  const terms = (): Terms => cached(records, `terms-${name}`, stamp, index, TERMS_FORMAT);
  return { ...items, threads: members, terms };
}

/** For a source that has so few items that they are indexed afresh. */
export function segmentOfSource({ threads }: Source): ThreadSegment {
  const items = itemsOf(threads.map(({ documents }) => documents));
  return {
    ...items,
    threads: threads.map(({ facts }) => facts),
    terms: () => termsOfItems(elementsOf(items.documents)),
  };
}

function itemsOf(byThread: readonly (readonly Document[])[]): StoredItems {
  return { documents: byThread.flat(), counts: byThread.map(({ length }) => length) };
}

function segmentName(thread: string): string {
  if (!isId(thread)) return digest(thread);
  return thread === ROOT ? ROOT : String(parseInt(digest(thread).slice(-3), 36) % SEGMENTS);
}
