import { ARCHIVE } from "../../session/journal/archive.ts";
import { entriesOn, JOURNAL, journalFileAt, SPOKEN } from "../../session/journal/entries.ts";
import { localPath, safeName } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { localFiles } from "../../store/retention.ts";
import { textOf } from "../../util/files.ts";
import { digest } from "../../util/text.ts";
import type { Kept } from "./transcripts.ts";

/** What the journal and archive have, and what an import has come across so far. It holds digests, never text. */
export class KnownWords {
  /** The size of the journal's imported files. */
  importedBytes = 0;
  readonly #summaries = new Set<string>();
  /** Words with their times, which most copies keep. */
  readonly #moments = new Set<string>();
  /** By conversation. A hook's time isn't the transcript's, so these go by wording, once for each time it was said. */
  readonly #wordings = new Map<string, string[]>();
  readonly #parents = new Map<string, string>();

  constructor(store: Store) {
    for (const { path } of localFiles(localPath(store, ARCHIVE))) this.#summaries.add(wordingKey(textOf(path) ?? ""));
    for (const { path, size } of localFiles(localPath(store, JOURNAL))) {
      const file = journalFileAt(path);
      if (!file) continue;
      if (file.isImported) this.importedBytes += size;
      for (const { at, text } of entriesOn(textOf(path), SPOKEN)) {
        if (file.isImported) this.#moments.add(`${at} ${wordingKey(text)}`);
        this.#wordingsOf(file.conversation).push(wordingKey(text));
      }
    }
  }

  /** Takes the texts of one transcript in order, and says of each whether it is new. Originals go before forks. */
  meeting(conversation: string): (kept: Kept) => boolean {
    const name = safeName(conversation);
    const unmatched = [...this.#wordingsOf(name)];
    let copied: string[] | undefined;
    return ({ kind, text, at, forkOf }) => {
      const key = wordingKey(text);
      if (kind === "summary") return addTo(this.#summaries, key);
      if (forkOf) this.#parents.set(name, safeName(forkOf));
      copied ??= this.#inherited(name);
      const isFirstSight = addTo(this.#moments, `${at} ${key}`);
      if (takeFrom(copied, key) || takeFrom(unmatched, key) || !isFirstSight) return false;
      this.#wordingsOf(name).push(key);
      return true;
    };
  }

  #inherited(name: string): string[] {
    const line = new Set([name]);
    for (const each of line) line.add(this.#parents.get(each) ?? each);
    return [...line].slice(1).flatMap((each) => this.#wordingsOf(each));
  }

  #wordingsOf(name: string): string[] {
    if (!this.#wordings.has(name)) this.#wordings.set(name, []);
    return this.#wordings.get(name)!;
  }
}

/** Agents tidy the spacing of what they record. */
function wordingKey(text: string): string {
  return digest(text.replace(/\s+/g, ""));
}

/** Whether it was missing. */
function addTo(keys: Set<string>, key: string): boolean {
  const isMissing = !keys.has(key);
  keys.add(key);
  return isMissing;
}

/** Whether it was there. */
function takeFrom(keys: string[], key: string): boolean {
  const index = keys.indexOf(key);
  if (index >= 0) keys.splice(index, 1);
  return index >= 0;
}
