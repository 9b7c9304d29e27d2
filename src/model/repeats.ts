// Two branches may save, or retract, the same item without knowing of each other. A summary shows that once, so the
// second is kept count of, and an undo takes back only one of the two.
import { plainForm } from "../markdown/plain.ts";
import { digest } from "../util/text.ts";
import { authorOfItem } from "./attribution.ts";
import { format1Wordings } from "./format1.ts";
import { type Item, withDetails } from "./item.ts";
import { retractionsIn } from "./retraction.ts";
import { itemsOf, type Summary } from "./summary.ts";
import { mapItems, selectItems } from "./summary_edits.ts";
import { isSameAuthor } from "./team.ts";
import type { TextChange } from "./text_change.ts";
import type { ThreadHeader } from "./thread.ts";

/** By an item's key, the author whose save or retraction of it is taken back. */
export type Undoes = Readonly<Record<string, string>>;

/** As much of a note as the count needs. */
interface Counted extends TextChange {
  author: string;
  replaces: readonly string[];
  undoes?: Undoes;
}

/** What is left of a note once the repeats have been counted. */
interface Effect {
  /** The summary to apply it to. An item that stays for another's save has become theirs. */
  summary: Summary;
  added: Summary;
  /** The keys of the items that it retracts in vain. */
  staying: ReadonlySet<string>;
}

/** The list is in a header that every hook reads. */
const MOST_REPEATS = 200;

/** A thread's repeats, as its notes are applied one by one. */
export class Repeats {
  /** Each is a mark, a space and an author. */
  #entries: string[];

  constructor(readonly thread: ThreadHeader) {
    this.#entries = [...thread.repeats];
  }

  get entries(): string[] {
    return this.#entries.slice(-MOST_REPEATS);
  }

  count(summary: Summary, note: Counted): Effect {
    const named = note.retracted.length ? [...retractionsIn(summary, note.retracted).keys()] : [];
    const added = itemsOf(note.added);
    const addedKeys = new Set(added.map(({ key }) => key));
    const present = new Set(itemsOf(summary).filter(({ key }) => addedKeys.has(key)).map(({ key }) => key));
    const struck = marksIn(note.retracted);
    const isRestated = (item: Item): boolean =>
      struck.size > 0 && retractionMarks(item).some((mark) => struck.has(mark));

    const staying = new Map<string, string>();
    for (const item of named.filter(({ key }) => !addedKeys.has(key))) {
      const undoer = note.undoes?.[item.key];
      if (undoer === undefined) this.#forget(retractionMarks(item));
      const heir = undoer === undefined ? undefined : this.#undoSave(item, undoer);
      if (heir !== undefined) staying.set(item.key, heir);
    }

    const barred = new Set<string>();
    for (const item of added.filter((item) => !isRestated(item) && !note.replaces.includes(item.section))) {
      const undoer = note.undoes?.[item.key];
      if (undoer === undefined) this.#countSave(item, note.author, present.has(item.key));
      else if (!present.has(item.key) && !this.#undoRetraction(item, undoer)) barred.add(item.key);
    }

    for (const mark of retractionsInVain(note, named)) this.#entries.push(`${mark} ${note.author}`);

    return {
      summary: staying.size ? mapItems(summary, (item) => this.#handedTo(item, staying.get(item.key))) : summary,
      added: barred.size ? selectItems(note.added, ({ key }) => !barred.has(key)) : note.added,
      staying: new Set(staying.keys()),
    };
  }

  #countSave(item: Item, author: string, isPresent: boolean): void {
    // The save behind a merge's copy is still in the thread that it came from.
    const isCopy = (item.details?.thread ?? this.thread.id) !== this.thread.id;
    if (!isPresent) this.#forget([saveMark(item)]);
    else if (!isCopy) this.#entries.push(`${saveMark(item)} ${author}`);
  }

  /** Whose save of the item still stands, if anyone's does. */
  #undoSave(item: Item, undoer: string): string | undefined {
    const first = authorOfItem(item, this.thread) ?? undoer;
    const others = this.#authorsOf(saveMark(item));
    const own = others.find((author) => isSameAuthor(author, undoer));
    if (own !== undefined) this.#removeOne(saveMark(item), own);
    if (own !== undefined || !isSameAuthor(first, undoer)) return first;
    if (others.length) this.#removeOne(saveMark(item), others[0]!);
    return others[0];
  }

  /** Whether that was the only retraction of the item. */
  #undoRetraction(item: Item, undoer: string): boolean {
    const marks = retractionMarks(item);
    if (!marks.length || marks.some((mark) => !this.#authorsOf(mark).length)) return true;
    for (const mark of marks) {
      const authors = this.#authorsOf(mark);
      this.#removeOne(mark, authors.find((author) => isSameAuthor(author, undoer)) ?? authors[0]!);
    }
    return false;
  }

  #handedTo(item: Item, author: string | undefined): Item {
    const first = authorOfItem(item, this.thread);
    if (!author || !first || isSameAuthor(first, author)) return item;
    const addedBy = isSameAuthor(author, this.thread.author) ? undefined : author;
    return { ...item.details?.author ? withDetails(item, { ...item.details, author }) : item, addedBy };
  }

  #authorsOf(mark: string): string[] {
    return this.#entries.filter((entry) => entry.startsWith(`${mark} `)).map((entry) => entry.slice(mark.length + 1));
  }

  #removeOne(mark: string, author: string): void {
    this.#entries.splice(this.#entries.indexOf(`${mark} ${author}`), 1);
  }

  /** What was counted for an earlier save or retraction says nothing of a new one. */
  #forget(marks: readonly string[]): void {
    this.#entries = this.#entries.filter((entry) => !marks.some((mark) => entry.startsWith(`${mark} `)));
  }
}

/** The marks of what a note retracts that is gone already. `named` are the items that it does find. */
export function retractionsInVain({ retracted, added }: TextChange, named: readonly Item[]): string[] {
  if (!retracted.length) return [];
  const found = new Set([...named, ...itemsOf(added)].flatMap(retractionMarks));
  return [...marksIn(retracted)].filter((mark) => !found.has(mark));
}

function marksIn(retracted: Summary): Set<string> {
  return new Set(itemsOf(retracted).map(({ plain }) => plain).filter(Boolean).map(retractionMark));
}

function saveMark({ key }: Item): string {
  return `+${key}`;
}

/** A note strikes an item of several blocks through one by one, and once it is gone only those are known. */
function retractionMarks(item: Item): string[] {
  const pieces = format1Wordings({ ...item, source: item.text }).map(plainForm);
  return [...new Set(pieces.filter(Boolean).map(retractionMark))];
}

function retractionMark(plain: string): string {
  return `-${digest(plain)}`;
}
