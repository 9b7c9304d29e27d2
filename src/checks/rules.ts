import { type Check, mayHaveCheck, readCheck } from "../model/check.ts";
import { labelled } from "../model/document.ts";
import type { ViewItem } from "../model/view.ts";
import { cached } from "../store/cache.ts";
import { clip, digest } from "../util/text.ts";
import { NotStored, type Overview } from "../workspace/overview.ts";

/** An item that has a sound check. */
export interface Rule {
  id: string;
  text: string;
  paths?: readonly string[];
  was?: readonly string[];
  check: Check;
}

const LONGEST_TEXT = 1_000;

/** One whose check is damaged stops nothing. */
export function rulesAmong(items: readonly ViewItem[]): Rule[] {
  const rules = new Map<string, Rule>();
  for (const { document } of items) {
    const { id, section, details: { paths, was, check: given } } = document;
    const check = given !== undefined && mayHaveCheck(section) ? readCheck(given) : "";
    if (typeof check !== "string") {
      rules.set(id + JSON.stringify(check), { id, text: clip(labelled(document), LONGEST_TEXT), paths, was, check });
    }
  }
  return [...rules.values()];
}

/** Those that hold in a thread. Without `holding`, which takes the whole view, it throws `NotStored` unless they are. */
export function rulesIn(overview: Overview, thread: { id: string }, holding?: () => readonly ViewItem[]): Rule[] {
  const { dir, stored: { version } } = overview.catalog;
  return cached(overview.records, `rules-${digest(`${dir} ${thread.id}${overview.taskItems}`)}`, version, () => {
    if (!holding) throw new NotStored();
    return rulesAmong(holding());
  });
}
