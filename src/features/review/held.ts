import type { Item } from "../../model/item.ts";
import type { Located } from "../../model/naming.ts";
import type { ReplacementOf } from "../../model/supersession.ts";

/** A thread that is being worked on, or one above it. */
export interface Place {
  id: string;
  /** The ids from the root down to it. */
  chain: readonly string[];
  replacementOf: ReplacementOf;
}

/** An item that is in force in `place` and below. Its `thread` stores it: that one, or one that has landed there. */
export interface Held extends Located {
  place: Place;
}

/** Whether some conversation is given both. */
export function holdTogether(a: Held, b: Held): boolean {
  const [upper, lower] = a.place.chain.length <= b.place.chain.length ? [a, b] : [b, a];
  return lower.place.chain.includes(upper.place.id) && !lower.place.replacementOf(upper.item) &&
    !supersedes(a.item, b.item) && !supersedes(b.item, a.item);
}

function supersedes(newer: Item, older: Item): boolean {
  return newer.details?.supersedes?.includes(older.key) ?? false;
}
