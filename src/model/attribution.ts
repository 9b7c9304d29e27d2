import type { Details } from "../markdown/details.ts";
import { type Item, withDetails } from "./item.ts";
import type { ThreadHeader } from "./thread.ts";

/**
 * An item's details leave out what its file says already: the thread, and who wrote that thread or that note. One with no
 * date was written by hand or by the first release, by anyone.
 */
export function fullDetails({ details = {}, addedBy }: Item, { id, author }: ThreadHeader): Details {
  if (!details.at || details.source) return details;
  return { ...details, author: details.author ?? (addedBy || author || undefined), thread: details.thread ?? id };
}

/** Undefined if it may be anyone's. */
export function authorOfItem(item: Item, thread: ThreadHeader): string | undefined {
  return fullDetails(item, thread).author;
}

/** For an item that is to stand in another file, or be written by someone else. */
export function withFullDetails(item: Item, thread: ThreadHeader): Item {
  const details = fullDetails(item, thread);
  const isFull = details.author === item.details?.author && details.thread === item.details?.thread;
  return isFull ? item : withDetails(item, details);
}
