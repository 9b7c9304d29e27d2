import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import type { Item } from "./item.ts";
import { itemsOf } from "./summary.ts";
import { itemsNotIn } from "./summary_edits.ts";
import { type Project, ROOT, type Thread, type ThreadFacts, type ThreadHeader } from "./thread.ts";
import type { ViewItem } from "./view.ts";

type Mode = Project["mode"];

/** Whether someone may do more to a thread than add to it. An unowned thread is everyone's. */
export function owns(mode: Mode, thread: Pick<ThreadHeader, "author">, author: string): boolean {
  return mode === "solo" || !thread.author || isSameAuthor(thread.author, author);
}

export function isSameAuthor(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function mayRetract(mode: Mode, thread: ThreadHeader, author: string, item: Item): boolean {
  return owns(mode, thread, author) || item.addedBy === author || item.details?.author === author;
}

/** What has come to the trunk is the team's, and a pull request shows who takes it out. */
export function isEveryones(
  { id, hasLanded, mergedInto }: Pick<ThreadFacts, "id" | "hasLanded" | "mergedInto">,
): boolean {
  return id === ROOT || hasLanded === true || mergedInto !== undefined;
}

/** Whether this author can retract an item from here. */
export function isRetractable(mode: Mode, { thread, source, document }: ViewItem, author: string): boolean {
  if (source.kind !== "project") return source.kind !== "included";
  return owns(mode, thread, author) || isEveryones(thread) || document.details.author === author;
}

/** The items that a change takes out, and that are neither this author's nor in a thread of theirs. */
export function othersItemsLost(mode: Mode, before: Thread, after: Thread, author: string): Item[] {
  if (owns(mode, before, author)) return [];
  return itemsOf(itemsNotIn(before.summary, after.summary)).filter((item) => !mayRetract(mode, before, author, item));
}

export function checkOwner(mode: Mode, thread: Thread, author: string, action: string): void {
  if (owns(mode, thread, author)) return;
  throw new Problem(
    `In team mode only the author of ${thread.id}, ${excerpt(thread.author)}, may ${action}. Nothing was changed.`,
    "Anyone may add to it with `section`, or start a thread under it.",
  );
}

/** Refuses a change to a teammate's thread that is more than adding, or retracting what one may. */
export function checkChange(mode: Mode, before: Thread, after: Thread, author: string, facts?: ThreadFacts): void {
  if (owns(mode, before, author)) return;
  const [item] = facts && isEveryones(facts) ? [] : othersItemsLost(mode, before, after, author);
  if (item) checkOwner(mode, before, author, `retract another's item ("${excerpt(item.wording)}")`);
  if (after.parentId !== before.parentId) checkOwner(mode, before, author, "move it");
  if (!after.isDeleted !== !before.isDeleted) checkOwner(mode, before, author, "delete or restore it");
  if (after.status !== before.status || after.mergedInto !== before.mergedInto) {
    checkOwner(mode, before, author, "close, merge or reopen it");
  }
}
