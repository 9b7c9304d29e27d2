import type { Item } from "../../model/item.ts";
import { isLasting, SECTION_KEYS, SECTION_TITLES } from "../../markdown/sections.ts";
import { itemsOf } from "../../model/summary.ts";
import type { Thread } from "../../model/thread.ts";
import { joinParagraphs } from "../../util/text.ts";
import type { Changes } from "./changed_threads.ts";

/** What a branch did to the lasting items. One that only moved, as in a merge of threads, is in none of the lists. */
export interface Decided {
  added: Item[];
  superseded: { old: Item; by: Item }[];
  retracted: Item[];
}

export function decidedIn({ changed }: Changes): Decided {
  const damage = changed.find(({ after }) => after?.damage)?.after?.damage;
  if (damage) throw damage;
  const was = lastingItems(changed.map(({ before }) => before));
  const is = lastingItems(changed.map(({ after }) => after));
  const fresh = [...is.values()].filter(({ key }) => !was.has(key));

  // What was replaced may be in a thread that the branch never touched.
  const stores = fresh.some(({ details }) => details?.supersedes) ? new Set(changed.map(({ threads }) => threads)) : [];
  const everywhere = lastingItems([...stores].flatMap((threads) => threads.ids().map((id) => threads.find(id))));
  const superseded = fresh.flatMap((by) =>
    (by.details?.supersedes ?? []).flatMap((key) => {
      const old = was.get(key) ?? everywhere.get(key);
      return old ? [{ old, by }] : [];
    })
  );
  const isListed = (item: Item): boolean => superseded.some(({ old, by }) => [old.key, by.key].includes(item.key));
  return {
    added: fresh.filter((item) => !isListed(item)),
    superseded,
    retracted: [...was.values()].filter((item) => !is.has(item.key) && !isListed(item)),
  };
}

function lastingItems(threads: readonly (Thread | undefined)[]): Map<string, Item> {
  const items = threads.flatMap((thread) => itemsOf(thread?.summary ?? [])).filter(({ section }) => isLasting(section));
  return new Map(items.map((item) => [item.key, item]));
}

/** For a pull request's description. */
export function decidedAsMarkdown({ added, superseded, retracted }: Decided): string {
  const list = (title: string, lines: string[]): string =>
    lines.length ? `### ${title}\n\n${lines.map((line) => `- ${line}`).join("\n")}` : "";
  return joinParagraphs(
    ...SECTION_KEYS.map((key) => list(SECTION_TITLES[key], added.filter(({ section }) => section === key).map(inert))),
    list("Superseded", superseded.map(({ old, by }) => `Was: ${inert(old)}\\\n  Now: ${inert(by)}`)),
    list("Retracted", retracted.map(inert)),
  );
}

/** An item's words, such that a hosting site neither hides them as HTML, nor notifies someone, nor closes an issue. */
function inert({ wording }: Item): string {
  const active = /(`+).+?\1|<|(?<![\w`])@\w[\w/-]*|(?<=\b(?:clos|fix|resolv)\w*:? )[\w/.-]*#\d+/gi;
  return wording
    .replace(active, (found, ticks) => ticks ? found : found === "<" ? "&lt;" : `\`${found}\``)
    .replace(/^(?=#+ |> |~~~|[-+*] )/, "\\");
}
