import type { Item } from "../../model/item.ts";
import { sumOf } from "../../util/lists.ts";
import type { Candidate } from "./items.ts";

/** A thread may have 4 MB. An import leaves a quarter of that for what people save. */
export const ROOM_IN_MB = 3;
/** About what an item's date, author and digest take. */
const DETAILS_BYTES = 150;

/** How many of these, counted from the last, main has room for beside its items. */
export function countFitting(candidates: readonly Candidate[], items: readonly Item[]): number {
  const taken = sumOf(items, ({ wording, details }) => bytesOf(wording, details?.source, details?.paths));
  let room = ROOM_IN_MB * 1024 * 1024 - taken;
  let count = 0;
  for (const { text, source, paths } of candidates.toReversed()) {
    room -= bytesOf(text, source, paths);
    if (room < 0) break;
    count++;
  }
  return count;
}

/** The same before and after an item is stored, so that a second import finds no more room than the first left. */
function bytesOf(text: string, source = "", paths: readonly string[] = []): number {
  return new TextEncoder().encode(JSON.stringify([text, source, paths])).length + DETAILS_BYTES;
}
