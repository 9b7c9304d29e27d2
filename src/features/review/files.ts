import { type Departed, departedFrom, PATIENCE, whatOutdates } from "../../context/outdated/outdated.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Records } from "../../store/records.ts";

export interface Outdated {
  item: ViewItem;
  fates: Departed[];
  /** Otherwise its paths are only out of date, so that its files no longer recall it. */
  isFlagged: boolean;
}

export function outdatedItems(records: Records, all: readonly ViewItem[]): Outdated[] {
  return [...departedFrom(records, all, PATIENCE.full)].flatMap(([item, fates]) => {
    const isFlagged = whatOutdates(item, fates).length > 0;
    const renamed = fates.filter(({ renamedTo }) => renamedTo);
    const hasMoved = renamed.length > 0 && 2 * fates.length >= (item.document.details.paths?.length ?? 0);
    return isFlagged || hasMoved ? [{ item, fates, isFlagged }] : [];
  });
}
