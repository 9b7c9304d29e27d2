import { localPath, readLocal, safeName } from "../../store/local.ts";
import type { PrivateFolder } from "../../store/locate.ts";
import { entriesOf } from "../../util/files.ts";
import { DAY_MS } from "../../util/time.ts";
import { CORRECTIONS, dayPrefixOf, entriesOn, JOURNAL, type JournalEntry, SPOKEN } from "./entries.ts";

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
    let entries: JournalEntry[] = [];
    this.#days.forEach((prefix, day) => {
      if (files && !files.has(prefix + ending)) return;
      const text = readLocal(this.store, `${JOURNAL}/${prefix}${ending}`);
      for (const entry of entriesOn(text, kinds && [...CORRECTIONS, ...kinds], latest)) {
        entry.at ||= day;
        if (CORRECTIONS.includes(entry.kind)) entries = corrected(entries, entry);
        else entries.push(entry);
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

function corrected(entries: readonly JournalEntry[], { kind, text, thread }: JournalEntry): JournalEntry[] {
  if (kind === "carried") return entries.map((entry) => entry.thread === thread ? { ...entry, thread: text } : entry);
  const [from = 0, to = 0] = text.split(" ").map(Number);
  // A rewind leaves the files as they are, and what commands did.
  return entries.filter((entry) => entry.at < from || entry.at > to || ![...SPOKEN, "answer"].includes(entry.kind));
}
