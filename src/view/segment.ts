import { isFiller } from "../language/common_words.ts";
import { lookUp, tableOf } from "../language/table.ts";
import { wordsIn } from "../language/terms.ts";
import { elementsOf, type List, sumOf } from "../util/lists.ts";
import { COUNTS, Postings } from "./postings.ts";

/** The words of some texts. A query parses only the lines of its own terms. */
export interface Terms {
  /** A table of each term's postings. */
  postings: string;
  /** By text, its number of words. */
  lengths: number[];
}

/** Some things, and the words of each. */
export interface Segment<T> {
  contents: List<T>;
  terms: Terms;
}

/** An item usually opens with its subject, so these words count twice. */
const OPENING = 12;
const MOST_INDEXED = 20_000;
const MOST_REMEMBERED = 5_000;

export function segmentFor<T>(contents: readonly T[], textOf: (content: T) => string): Segment<T> {
  return { contents, terms: termsOf(contents.map(textOf)) };
}

/** `tags` are, for each text, further terms to find it by. They count for nothing, and begin with a space as no word does. */
export function termsOf(texts: readonly string[], tags: readonly (readonly string[])[] = []): Terms {
  const lists = new Map<string, number[]>();
  const lengths = texts.map((text, index) => post(lists, index, text));
  for (const [index, own] of tags.entries()) {
    for (const tag of new Set(own)) listOf(lists, tag).push(index * COUNTS);
  }
  return { postings: tableOf(new Map([...lists].map(([term, list]) => [term, list.join()]))), lengths };
}

/** Several segments as one, with their contents numbered in order. */
export class Index<T> {
  readonly lengths: readonly number[];
  readonly meanLength: number;
  readonly #postings = new Map<string, Postings>();

  constructor(readonly segments: readonly Segment<T>[]) {
    this.lengths = ([] as number[]).concat(...segments.map(({ terms }) => terms.lengths));
    this.meanLength = sumOf(this.lengths, (length) => length) / this.lengths.length || 1;
  }

  get contents(): T[] {
    return this.segments.flatMap(({ contents }) => elementsOf(contents));
  }

  at(number: number): T {
    for (const { contents } of this.segments) {
      if (number < contents.length) return contents.at(number)!;
      number -= contents.length;
    }
    throw new RangeError("The index has no such number.");
  }

  /** What has a term or a tag. */
  having(term: string): T[] {
    return this.postingsOf(term).texts.map((number) => this.at(number));
  }

  postingsOf(term: string): Postings {
    if (this.#postings.size > MOST_REMEMBERED) this.#postings.clear();
    if (!this.#postings.has(term)) this.#postings.set(term, this.#read(term));
    return this.#postings.get(term)!;
  }

  termsStartingWith(start: string): string[] {
    const found = new Set<string>();
    for (const { terms: { postings } } of this.segments) {
      for (let at = postings.indexOf(`\n${start}`); at >= 0; at = postings.indexOf(`\n${start}`, at + 1)) {
        found.add(postings.slice(at + 1, postings.indexOf("\t", at)));
      }
    }
    return [...found];
  }

  #read(term: string): Postings {
    let all: number[] = [];
    let first = 0;
    for (const { terms: { postings, lengths } } of this.segments) {
      const list: number[] = JSON.parse(`[${lookUp(postings, term.toWellFormed()) ?? ""}]`);
      all = all.concat(first ? list.map((posting) => posting + first * COUNTS) : list);
      first += lengths.length;
    }
    return new Postings(all);
  }
}

/** Adds a text to the list of each of its terms, and returns how many words it has. */
function post(lists: Map<string, number[]>, index: number, text: string): number {
  const words = wordsIn(text.slice(0, MOST_INDEXED)).filter(({ plain }) => !isFiller(plain));
  const uncounted = index * COUNTS;
  words.forEach(({ term }, place) => {
    const list = listOf(lists, term);
    const isListed = list.length > 0 && list[list.length - 1]! >= uncounted;
    const before = isListed ? list.pop()! : uncounted;
    const weight = place < OPENING ? 2 : 1;
    list.push(Math.min(before + weight, uncounted + COUNTS - 1));
  });
  return words.length;
}

/** A stem may end in half a character, which a file can't hold. */
function listOf(lists: Map<string, number[]>, term: string): number[] {
  const key = term.toWellFormed();
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key)!;
}
