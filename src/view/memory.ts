import type { Document } from "../model/document.ts";
import { resolve } from "../model/resolve.ts";
import type { ThreadFacts } from "../model/thread.ts";
import type { Source, View } from "../model/view.ts";
import { relatedTo } from "./item_index.ts";
import { Index } from "./segment.ts";
import type { ThreadSegment } from "./sources/project.ts";

/** A source whose items have not been read yet. */
export interface StoredSource extends Omit<Source, "threads"> {
  threads: readonly ThreadFacts[];
  segments: readonly ThreadSegment[];
}

/** Every source's items, as they look from one thread on one day. Each part is worked out when first asked for. */
export class Memory {
  #view?: View;
  #index?: Index<Document>;

  constructor(readonly sources: readonly StoredSource[], readonly thread: string, readonly today: string) {}

  get view(): View {
    this.#view ??= this.#resolved(() => true);
    return this.#view;
  }

  get index(): Index<Document> {
    this.#index ??= new Index(
      this.sources.flatMap(({ segments }) =>
        segments.map(({ documents, terms }) => ({ contents: documents, terms: terms() }))
      ),
    );
    return this.#index;
  }

  /** A view that says of these documents what the whole one does, and may lack any other. */
  viewOf(documents: readonly Document[]): View {
    if (this.#view) return this.#view;
    const related = relatedTo(this.index, documents);
    return this.#resolved((number) => related.has(number));
  }

  /** `isWanted` goes by a document's number in the index. */
  #resolved(isWanted: (number: number) => boolean): View {
    let number = 0;
    const pickFrom = ({ threads, documents, counts }: ThreadSegment): [string, Document[]][] => {
      const first = number;
      return threads.map(({ id }, i) => {
        const picked: Document[] = [];
        for (const end = number + counts[i]!; number < end; number++) {
          if (isWanted(number)) picked.push(documents.at(number - first)!);
        }
        return [id, picked];
      });
    };
    const sources = this.sources.map(({ kind, name, threads, segments }): Source => {
      const picked = new Map(segments.flatMap(pickFrom));
      return { kind, name, threads: threads.map((facts) => ({ facts, documents: picked.get(facts.id) ?? [] })) };
    });
    return resolve(sources, this.thread, this.today);
  }
}
