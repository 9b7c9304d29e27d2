import { parseJson } from "../util/json.ts";
import { oneLine, unicodeEscape } from "../util/text.ts";
import { whyAbandoned } from "../model/carrying.ts";
import { isFiller } from "../language/common_words.ts";
import type { Details } from "../markdown/details.ts";
import { labelled, locatedIn } from "../model/naming.ts";
import { wordsIn } from "../language/terms.ts";
import type { Status, Thread } from "../model/thread.ts";

/** What recall knows of a thread. */
export interface ShelvedThread {
  id: string;
  parentId: string | null;
  status: Status;
  isMerged: boolean;
  branch?: string;
}

/** What recall shows of an item. */
export interface Card {
  /** Its words, after those of its sub-headings. */
  text: string;
  section: string;
  details: Details;
  /** Whether it says why its thread was abandoned. */
  isReason?: boolean;
}

interface Head {
  stamp: string;
  threads: ShelvedThread[];
  /** By item: its key (all in one text), its thread, its number of words, and where its card starts. */
  keys: string;
  threadOf: number[];
  lengths: number[];
  offsets: number[];
  /** The items that have paths, and those that supersede others. */
  paths: [number, readonly string[]][];
  supersedes: [number, readonly string[]][];
  vocabulary: number;
  /** The lengths of the two texts that follow the head. */
  sizes: [number, number];
}

const KEY_LENGTH = 12;
/** An item usually opens with its subject, so these words count twice. */
const OPENING = 12;
/** A posting is an item's number times this, plus the term's count. */
const COUNTS = 16;
const MOST_INDEXED = 20_000;

/**
 * The items of some threads, indexed by their terms. It is one text, of which a query parses only the head, a line for
 * each of its own terms, and the cards that it shows.
 */
export class Shelf {
  private constructor(readonly head: Head, readonly postings: string, readonly cards: string) {}

  /** Undefined for a text that is not a whole shelf. */
  static from(text: string): Shelf | undefined {
    const start = text.indexOf("\n");
    const head = parseJson(text.slice(0, start)) as Head | undefined;
    if (!Array.isArray(head?.sizes) || start + head.sizes[0] + head.sizes[1] !== text.length) return undefined;
    return new Shelf(head, text.slice(start, start + head.sizes[0]), text.slice(start + head.sizes[0]));
  }

  get size(): number {
    return this.head.lengths.length;
  }

  /** Calls `visit` for each item that has the term, with how much weight the term has in it. */
  eachWith(word: string, visit: (index: number, count: number) => void): void {
    const term = ascii(word);
    const at = this.postings.indexOf(`\n${term}\t`);
    if (at < 0) return;
    const list: number[] = JSON.parse(this.postings.slice(at + term.length + 2, this.postings.indexOf("\n", at + 1)));
    for (const posting of list) visit(Math.floor(posting / COUNTS), posting % COUNTS);
  }

  keyOf(index: number): string {
    return this.head.keys.slice(index * KEY_LENGTH, (index + 1) * KEY_LENGTH);
  }

  indexesOf(key: string): number[] {
    const found: number[] = [];
    for (let at = this.head.keys.indexOf(key); at >= 0 && key; at = this.head.keys.indexOf(key, at + 1)) {
      if (at % KEY_LENGTH === 0) found.push(at / KEY_LENGTH);
    }
    return found;
  }

  threadOf(index: number): ShelvedThread {
    return this.head.threads[this.head.threadOf[index]!]!;
  }

  cardOf(index: number): Card {
    return JSON.parse(this.cards.slice(this.head.offsets[index], this.head.offsets[index + 1]));
  }
}

/** The text of a shelf. */
export function shelve(threads: readonly Thread[], stamp: string): string {
  const head: Head = {
    stamp,
    threads: threads.map(({ id, parentId, status, mergedInto, branch }) => ({
      id,
      parentId,
      status,
      isMerged: Boolean(mergedInto),
      branch,
    })),
    keys: "",
    threadOf: [],
    lengths: [],
    offsets: [],
    paths: [],
    supersedes: [],
    vocabulary: 0,
    sizes: [0, 0],
  };
  const lists = new Map<string, number[]>();
  let cards = "";
  for (const [number, thread] of threads.entries()) {
    for (const { key, card } of cardsOf(thread)) {
      const index = head.lengths.length;
      head.keys += key;
      head.threadOf.push(number);
      head.lengths.push(post(lists, index, card.text));
      head.offsets.push(cards.length);
      if (card.details.paths?.length) head.paths.push([index, card.details.paths]);
      if (card.details.supersedes?.length) head.supersedes.push([index, card.details.supersedes]);
      cards += ascii(JSON.stringify(card));
    }
  }
  const postings = `\n${[...lists].map(([term, list]) => `${ascii(term)}\t[${list}]\n`).join("")}`;
  head.vocabulary = [...lists.keys()].filter((term) => !/\d/.test(term)).length;
  head.sizes = [postings.length, cards.length];
  return JSON.stringify(head) + postings + cards;
}

/** One other character would make the whole shelf several times slower to read. */
function ascii(text: string): string {
  return text.replace(/[^\x00-\x7f]/g, unicodeEscape);
}

function cardsOf(thread: Thread): { key: string; card: Card }[] {
  const why = thread.status === "abandoned" ? whyAbandoned(thread) : undefined;
  return locatedIn(thread).filter(({ item }) => item.kind !== "aside").map((located) => {
    const { item } = located;
    const card: Card = { text: labelled(located), section: item.section, details: { ...item.details, was: undefined } };
    if (item !== why?.item) return { key: item.key, card };
    const text = `Abandoned "${oneLine(thread.title)}": ${why.reason}`;
    return { key: item.key, card: { ...card, text, section: "dead-ends", isReason: true } };
  });
}

/** Adds an item to the list of each of its terms, and returns how many words it has. */
function post(lists: Map<string, number[]>, index: number, text: string): number {
  let count = 0;
  for (const { plain, term } of wordsIn(text.slice(0, MOST_INDEXED))) {
    if (isFiller(plain)) continue;
    if (!lists.has(term)) lists.set(term, []);
    const list = lists.get(term)!;
    if (!list.length || list.at(-1)! < index * COUNTS) list.push(index * COUNTS);
    const weight = count < OPENING ? 2 : 1;
    list[list.length - 1] = Math.min(list.at(-1)! + weight, (index + 1) * COUNTS - 1);
    count++;
  }
  return count;
}
