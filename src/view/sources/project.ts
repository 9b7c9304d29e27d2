import { type Document, labelled } from "../../model/document.ts";
import { isId } from "../../model/ids.ts";
import { type Project, ROOT } from "../../model/thread.ts";
import type { Source } from "../../model/view.ts";
import { cached } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
import { compare, digest, joinLines } from "../../util/text.ts";
import type { Catalog, CataloguedThread } from "../catalog.ts";
import { type Segment, termsOf } from "../segment.ts";

/** A save outdates only its own thread's segment. The root, which is the largest, has one to itself. */
const SEGMENTS = 8;

/** The items of some threads. */
export interface ThreadSegment {
  threads: readonly CataloguedThread[];
  /** For each of the threads. */
  documents: Document[][];
  /** Their words are indexed when first asked for. */
  indexed(): Segment<Document>;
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
  const stamp = [edition, ...members.map(({ id, stamp, content }) => id + stamp + content)].join();
  const documents = cached(
    records,
    `items-${name}`,
    stamp,
    () => members.map(({ id }) => documentsOf(id)),
  );
  return {
    threads: members,
    documents,
    indexed() {
      const contents = documents.flat();
      return { contents, terms: cached(records, `terms-${name}`, stamp, () => termsOf(contents.map(indexedText))) };
    },
  };
}

/** The project's own threads, in the catalog's order. */
export function projectSource(project: Project, catalog: Catalog, segments: readonly ThreadSegment[]): Source {
  const byId = new Map(segments.flatMap(({ threads, documents }) => threads.map(({ id }, i) => [id, documents[i]!])));
  const threads = catalog.threads.map((facts) => ({ facts, documents: byId.get(facts.id)! }));
  return { kind: "project", name: project.id, threads };
}

export function indexedText(document: Document): string {
  return document.kind === "heading" ? "" : joinLines(labelled(document), document.details.findBy);
}

function segmentName(thread: string): string {
  if (!isId(thread)) return digest(thread);
  return thread === ROOT ? ROOT : String(parseInt(digest(thread).slice(-3), 36) % SEGMENTS);
}
