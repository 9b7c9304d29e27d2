// What a write has to mind so that an undo takes back one save, and no other of the same item.
import { authorOfItem, withFullDetails } from "../model/attribution.ts";
import type { Change, Note } from "../model/note.ts";
import { retractionsInVain, type Undoes } from "../model/repeats.ts";
import { retractionsIn } from "../model/retraction.ts";
import { itemsOf } from "../model/summary.ts";
import { addItems, itemsNotIn, mapItems, selectItems } from "../model/summary_edits.ts";
import { isSameAuthor } from "../model/team.ts";
import type { Thread } from "../model/thread.ts";

/** What an undo asks for, but with the items that are someone else's saves, which it will not take out. */
export function withOthersSaves(before: Thread, wanted: Thread, undoes: Undoes): Thread {
  const others = selectItems(itemsNotIn(before.summary, wanted.summary), (item) => {
    const [author, saver] = [authorOfItem(item, before), undoes[item.key]];
    return author !== undefined && saver !== undefined && !isSameAuthor(author, saver);
  });
  return { ...wanted, summary: addItems(wanted.summary, others) };
}

/** An item is put back with its author spelled out. Where only a draft had retracted it, it needs no change at all. */
export function withOriginals(after: Thread, base: Thread, undoes: Undoes): Thread {
  const originals = new Map(itemsOf(base.summary).filter(({ key }) => key in undoes).map((item) => [item.key, item]));
  const summary = mapItems(after.summary, (item) => {
    const original = originals.get(item.key);
    return original && withFullDetails(original, base).source === item.source ? original : item;
  });
  return { ...after, summary };
}

export function hasSameItems(a: Thread, b: Thread): boolean {
  return !itemsNotIn(a.summary, b.summary).length && !itemsNotIn(b.summary, a.summary).length;
}

/**
 * Whether all that a draft does shows in the difference between a thread without it and with it. A note made from that
 * difference would lose a repeat, and an undo that has left its item as it was.
 */
export function isSpokenFor(draft: Note, without: Thread, withIt: Thread): boolean {
  const keysIn = ({ summary }: Thread): Set<string> => new Set(itemsOf(summary).map(({ key }) => key));
  const [had, has] = [keysIn(without), keysIn(withIt)];
  if (Object.keys(draft.undoes ?? {}).some((key) => had.has(key) === has.has(key))) return false;
  const named = [...retractionsIn(without.summary, draft.retracted).keys()];
  const repeatsSave = itemsOf(draft.added)
    .some(({ key, section }) =>
      had.has(key) && !named.some((item) => item.key === key) && !draft.replaces.includes(section)
    );
  const retractsInVain = retractionsInVain(draft, named).length > 0;
  return !repeatsSave && !retractsInVain;
}

/** What a note still undoes, of this undo and of the drafts that it replaces. An undo of a draft leaves no trace. */
export function undoesIn(
  change: Change,
  base: Thread,
  drafts: readonly Note[],
  undoes: Undoes = {},
): Undoes | undefined {
  const all = [...drafts.map((draft) => draft.undoes ?? {}), undoes].flatMap((each) => Object.entries(each));
  if (!all.length) return undefined;
  const touched = [...itemsOf(change.added), ...retractionsIn(base.summary, change.retracted).keys()];
  const left = all.filter(([key]) => touched.some((item) => item.key === key));
  return left.length ? Object.fromEntries(left) : undefined;
}
