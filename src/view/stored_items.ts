// The items of some threads, as a cache has them. A recall needs a few of thousands, so each is parsed when asked for.
import type { Document } from "../model/document.ts";
import type { Format } from "../store/cache.ts";
import { asciiJson } from "../util/json.ts";
import { elementsOf, type List } from "../util/lists.ts";

export interface StoredItems {
  /** One thread's after another's. */
  documents: List<Document>;
  /** For each thread, how many it has. */
  counts: number[];
}

const LINE_BREAK = 10;

/** A line with the counts and with where each document ends, and then the documents. In ASCII a character is a byte. */
export const ITEMS_FORMAT: Format<StoredItems> = {
  encode({ documents, counts }) {
    const texts = elementsOf(documents).map(asciiJson);
    let end = 0;
    const ends = texts.map(({ length }) => end += length);
    return `${JSON.stringify({ counts, ends })}\n${texts.join("")}`;
  },

  decode(bytes) {
    const decoder = new TextDecoder();
    const headEnd = bytes.indexOf(LINE_BREAK);
    const { counts, ends } = JSON.parse(decoder.decode(bytes.subarray(0, headEnd)));
    return { counts, documents: new ParsedOnDemand(bytes.subarray(headEnd + 1), ends) };
  },
};

class ParsedOnDemand implements List<Document> {
  readonly length: number;
  readonly #decoder = new TextDecoder();
  readonly #ends: readonly number[];
  readonly #parsed = new Map<number, Document>();
  #bytes: Uint8Array;

  constructor(bytes: Uint8Array, ends: readonly number[]) {
    this.#bytes = bytes;
    this.#ends = ends;
    this.length = ends.length;
  }

  at(index: number): Document {
    if (!this.#parsed.has(index)) {
      const bytes = this.#bytes.subarray(this.#ends[index - 1] ?? 0, this.#ends[index]);
      this.#parsed.set(index, JSON.parse(this.#decoder.decode(bytes)));
      if (this.#parsed.size === this.length) this.#bytes = new Uint8Array();
    }
    return this.#parsed.get(index)!;
  }
}
