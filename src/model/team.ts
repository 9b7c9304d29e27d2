import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import type { Item } from "./item.ts";
import { itemsOf } from "./summary.ts";
import { itemsNotIn } from "./summary_edits.ts";
import type { Project, Thread, ThreadHeader } from "./thread.ts";

type Mode = Project["mode"];

/** Whether someone may do more to a thread than add to it. An unowned thread is everyone's. */
export function owns(mode: Mode, thread: ThreadHeader, author: string): boolean {
  return mode === "solo" || !thread.author || thread.author.toLowerCase() === author.toLowerCase();
}

export function mayRetract(mode: Mode, thread: ThreadHeader, author: string, item: Item): boolean {
  return owns(mode, thread, author) || item.addedBy === author || item.details?.author === author;
}

export function checkOwner(mode: Mode, thread: Thread, author: string, action: string): void {
  if (owns(mode, thread, author)) return;
  throw new Problem(
    `In team mode only the author of ${thread.id}, ${excerpt(thread.author)}, may ${action}. Nothing was changed.`,
    "Anyone may add to it with `section`, or start a thread under it.",
  );
}

/** Refuses a change to a teammate's thread that is more than adding, or taking back what one added oneself. */
export function checkChange(mode: Mode, before: Thread, after: Thread, author: string): void {
  if (owns(mode, before, author)) return;
  const removed = itemsNotIn(before.summary, after.summary);
  const item = itemsOf(removed).find((item) => !mayRetract(mode, before, author, item));
  if (item) checkOwner(mode, before, author, `retract another's item ("${excerpt(item.wording)}")`);
  if (after.parentId !== before.parentId) checkOwner(mode, before, author, "move it");
  if (!after.isDeleted !== !before.isDeleted) checkOwner(mode, before, author, "delete or restore it");
  if (after.status !== before.status || after.mergedInto !== before.mergedInto) {
    checkOwner(mode, before, author, "close, merge or reopen it");
  }
}
