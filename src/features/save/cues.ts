// A save that names an item which is stored already changes only what brings it up.
import type { Details } from "../../markdown/details.ts";
import { statusGivenBy } from "../../model/carrying.ts";
import { wordingIn } from "../../model/document.ts";
import { type Item, withDetails } from "../../model/item.ts";
import { itemsNamed } from "../../model/naming.ts";
import { itemsOf } from "../../model/summary.ts";
import { isProjects, type View, type ViewItem } from "../../model/view.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import { isNamed } from "./named_items.ts";
import { type CheckedRequest, checkMayHaveCheck } from "./request.ts";

export interface Cue {
  item: ViewItem;
  details: Pick<Details, "findBy" | "check">;
}

/**
 * What a request gives to stored items: to the one whose id it has as its text, or to those that it repeats from another
 * thread than its own. A repeat doesn't change a `findBy`, which a model words differently each time.
 */
export function cuesIn(view: View, request: CheckedRequest): Cue[] {
  const { findBy, check, cueFor, written } = request;
  if (cueFor) {
    const item = storedHere(itemsNamed(view, [], cueFor)[0]!);
    if (check) checkMayHaveCheck([item.document.section]);
    return [{ item, details: { ...findBy && { findBy }, ...check && { check } } }];
  }
  if (request.for && request.for !== "team") return [];
  return itemsOf(written).flatMap(({ key }) => view.find(key) ?? [])
    .filter((item) => item.state === "holds" && isProjects(item) && item.thread !== view.thread)
    .map((item) => ({
      item,
      details: { ...findBy && !item.document.details.findBy && { findBy }, ...check && { check } },
    }))
    .filter(({ details }) => Object.keys(details).length);
}

export function withCue(item: Item, cues: readonly Cue[]): Item {
  const cue = cues.findLast((each) => isNamed(item, [each.item]));
  // Once it has details, a thread's reason for closing is known only by them.
  return cue ? withDetails(item, { reason: statusGivenBy(item), ...item.details, ...cue.details }) : item;
}

function storedHere(item: ViewItem): ViewItem {
  const { kind, name } = item.source;
  if (kind !== "included" && kind !== "branch") return item;
  throw new Problem(
    `"${excerpt(wordingIn(item.document), 60)}" is stored in ${excerpt(name)}. Nothing was saved.`,
    "Change it there.",
  );
}
