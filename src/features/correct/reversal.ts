// Works out what a thread is without one save. Nothing is written here.
import { isInherited } from "../../markdown/sections.ts";
import { authorOfItem, withFullDetails } from "../../model/attribution.ts";
import { isId } from "../../model/ids.ts";
import { type Item, withDetails } from "../../model/item.ts";
import type { Undoes } from "../../model/repeats.ts";
import { itemsOf, parseSummary, type Summary } from "../../model/summary.ts";
import { addItems, itemsNotIn, mapItems, removeItems, selectItems } from "../../model/summary_edits.ts";
import { isSameAuthor } from "../../model/team.ts";
import type { Thread } from "../../model/thread.ts";
import type { ThreadChange } from "../../store/saves.ts";
import { filesOfSummary } from "../save/undoable.ts";

export class Reversal {
  readonly #before: Summary;
  readonly #after: Summary;
  /** The items that the save added. */
  readonly added: readonly Item[];

  /** `saver` made the save, and `undoer` takes it back. */
  constructor(readonly change: ThreadChange, readonly saver: string, readonly undoer: string) {
    this.#before = parseSummary(change.before, false);
    this.#after = parseSummary(change.after, false);
    this.added = itemsOf(itemsNotIn(this.#after, this.#before));
  }

  /** An item that it only moved under another heading is no save of its own. */
  get undoes(): Undoes {
    const lost = itemsOf(itemsNotIn(this.#before, this.#after));
    const isMoved = ({ identity }: Item): boolean =>
      [lost, this.added].every((items) => items.some((item) => item.identity === identity));
    return Object.fromEntries([
      ...lost.filter((item) => !isMoved(item)).map(({ key }) => [key, this.saver]),
      ...this.added.filter((item) => !isMoved(item)).map(({ key, details }) => [key, details?.author ?? this.saver]),
    ]);
  }

  /** The items that it took out of its thread, and that should come back. */
  lostFrom({ summary }: Thread): Summary {
    const present = itemsOf(summary);
    // Where a later status has replaced this one, the one before it would be out of date twice over.
    const wasOvertaken = (section: string): boolean =>
      !isInherited(section) && this.added.some((item) => item.section === section && !isAmong(present, item));
    return selectItems(itemsNotIn(this.#before, this.#after), ({ section }) => !wasOvertaken(section));
  }

  /**
   * A thread without the save, as far as nothing has changed its items since. It is the save's own thread, or the one
   * that a merge has copied that to. `merged` are the other threads that have been merged into it.
   */
  of(thread: Thread, merged: readonly Thread[]): Thread {
    const isGuest = isId(thread.id) && this.undoer !== thread.author;
    const attributed = (item: Item): Item => isGuest ? withFullDetails(item, thread) : item;
    const lost = thread.id === this.change.thread ? mapItems(this.lostFrom(thread), attributed) : [];
    const earlier = new Map(itemsOf(this.#before).map((item) => [item.key, item]));
    const saved = new Map(itemsOf(this.#after).map((item) => [item.key, item]));

    const gone = new Set<string>();
    const restated = mapItems(thread.summary, (item) => {
      const [was, own] = [earlier.get(item.key), saved.get(item.key)];
      if (!own) return item;
      if (was) {
        const { source, details } = attributed(was);
        return own.source === item.source ? { ...item, source, details } : item;
      }
      const twin = twinIn(merged, item, thread);
      if (!twin && !this.#isAnotherSave(item, own, thread)) gone.add(item.key);
      return twin ?? item;
    });
    const summary = removeItems(addItems(restated, lost), ({ key }) => gone.has(key));
    const files = filesOfSummary(thread) === this.change.filesAfter ? JSON.parse(this.change.filesBefore) : {};
    return { ...thread, ...files, summary };
  }

  /** Whether a save other than this one has made the item what it is. The thread's repeats tell of the rest. */
  #isAnotherSave(item: Item, own: Item, thread: Thread): boolean {
    const wasNeverCopied = item.details?.at !== undefined && item.details.thread === undefined;
    if (thread.id !== this.change.thread && wasNeverCopied) return true;
    const saver = own.details?.author ?? this.saver;
    return isSameAuthor(authorOfItem(item, thread) ?? saver, saver) && statedBy(item) !== statedBy(own);
  }
}

export function isAmong(items: readonly Item[], item: Item): boolean {
  return items.some(({ key }) => key === item.key);
}

function statedBy({ details: { check, paths, until, supersedes } = {} }: Item): string {
  return JSON.stringify([check, paths, until, supersedes]);
}

/** The same item as another merged thread has it. It becomes this thread's own, or the undo would withdraw it as a copy. */
function twinIn(merged: readonly Thread[], item: Item, { id }: Thread): Item | undefined {
  for (const other of merged) {
    const twin = itemsOf(other.summary).find(({ key, details }) => key === item.key && !details?.threadOnly);
    if (twin) return withDetails(item, { ...withFullDetails(twin, other).details, thread: id });
  }
  return undefined;
}
