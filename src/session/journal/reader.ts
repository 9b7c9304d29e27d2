import { localPath, readLocal, safeName } from "../../store/local.ts";
import type { PrivateFolder } from "../../store/locate.ts";
import { entriesOf } from "../../util/files.ts";
import { DAY_MS } from "../../util/time.ts";
import { dayPrefixOf, entriesOn, JOURNAL, type JournalEntry } from "./entries.ts";

/** What to read of a journal, so that a long conversation isn't parsed whole for a few of its entries. */
export interface Selection {
  kinds?: readonly string[];
  /** How many to take from the end of each day. */
  latest?: number;
}

/** Reads conversations' entries of the days that two times span. */
export class JournalReader {
  /** By the start of each day, how the names of its files begin. */
  readonly #days = new Map<number, string>();
  #first?: string;
  #files?: Set<string>;

  constructor(readonly store: PrivateFolder, from: number, to: number) {
    for (let day = from - from % DAY_MS; day <= to; day += DAY_MS) this.#days.set(day, dayPrefixOf(day));
  }

  /** The oldest first. */
  entriesIn(conversation: string, { kinds, latest }: Selection = {}): JournalEntry[] {
    const files = this.#listingFor(conversation);
    const ending = `${safeName(conversation)}.jsonl`;
    const entries: JournalEntry[] = [];
    this.#days.forEach((prefix, day) => {
      if (files && !files.has(prefix + ending)) return;
      const text = readLocal(this.store, `${JOURNAL}/${prefix}${ending}`);
      for (const entry of entriesOn(text, kinds && ["carried", ...kinds], latest)) {
        entry.at ||= day;
        if (entry.kind !== "carried") entries.push(entry);
        else for (const earlier of entries.filter(({ thread }) => thread === entry.thread)) earlier.thread = entry.text;
      }
    });
    return entries;
  }

  /** For more than one conversation, listing the folder is quicker than trying every day of each. */
  #listingFor(conversation: string): ReadonlySet<string> | undefined {
    this.#first ??= conversation;
    if (conversation === this.#first) return undefined;
    this.#files ??= new Set(entriesOf(localPath(this.store, JOURNAL)).map(({ name }) => name));
    return this.#files;
  }
}
