import { unitBudget } from "../util/budget.ts";
import { sumOf } from "../util/lists.ts";
import { type Outline, type OutlineEntry, passingOver, renderContext } from "./render.ts";

const BACKGROUND_SHARE = 4_000;

/**
 * Where not everything fits, only the newest of the ancestors' decisions and dead ends stay. Filling the room with more
 * of them would cost every turn for items that seldom bear on the task, and recall brings those that do.
 */
export function withLessBackground(outline: Outline, limit: number): Outline {
  const background = outline.entries.filter(({ isBackground }) => isBackground);
  if (sizeOf(background) <= BACKGROUND_SHARE || fits(outline, limit)) return outline;
  const passed = new Set<OutlineEntry>();
  let room = BACKGROUND_SHARE;
  for (const entry of background.sort((a, b) => a.rank - b.rank)) {
    const size = sizeOf([entry]);
    if (size > room) passed.add(entry);
    // One huge item must not keep out all that are older.
    if (size <= room || size <= BACKGROUND_SHARE / 2) room -= size;
  }
  return passingOver(outline, passed);
}

function fits(outline: Outline, limit: number): boolean {
  if (limit === Infinity) return true;
  return sizeOf(outline.entries) <= limit && !renderContext(outline, unitBudget(limit)).passed;
}

/** With a line break after each. */
function sizeOf(entries: readonly OutlineEntry[]): number {
  return sumOf(entries, ({ text }) => text.length + 1);
}
