import { isInherited } from "../../markdown/sections.ts";
import { isPersonal, MEMORY_FOR } from "../../model/audience.ts";
import { wordingIn } from "../../model/document.ts";
import type { Item } from "../../model/item.ts";
import { itemsNamed } from "../../model/naming.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { isBeside, mayReplace, type View, type ViewItem } from "../../model/view.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import type { Destination } from "./destinations.ts";
import type { SaveRequest } from "./request.ts";

/**
 * What `remove` names. The thread's own items, and those that have landed in it, hide those that it inherits, and those
 * hide the memories beside the project.
 */
export function removable(view: View, name: string, { section, for: audience }: SaveRequest): ViewItem[] {
  const candidates = view.all.filter(({ document }) => !section || document.section === section);
  const reached = candidates.filter((item) => view.chain.includes(item.home) && !isOnlyRecord(view, item));
  const own = reached.filter(({ home }) => home === view.thread);
  const inherited = reached.filter(({ home, document }) => home !== view.thread && isInherited(document.section));
  const scopes = isPersonal(audience)
    ? [candidates.filter(({ thread }) => thread.id === MEMORY_FOR[audience])]
    : [own, inherited, candidates.filter((item) => isBeside(item) && !item.isCopy)];
  const found = itemsNamed(view, scopes, name);
  if (found[0]!.origin === "included") {
    throw new Problem(
      `${quoted(found[0]!)} is ${found[0]!.thread.id}, which is read-only here. Nothing was changed.`,
      "Remove it there, or supersede it here.",
    );
  }
  // A merge's copy is the same item.
  const copies = found.filter(({ thread }) => thread.mergedInto).flatMap(({ document }) => view.withKey(document.key));
  return [...new Set([...found, ...copies.filter(({ thread }) => view.chain.includes(thread))])];
}

/** A merged thread keeps what it passed on, and an abandoned one its reason. Only an id reaches those from outside. */
function isOnlyRecord({ chain }: View, { thread, state, isCopy }: ViewItem): boolean {
  if (chain.includes(thread)) return false;
  return thread.status === "abandoned" || (thread.mergedInto !== undefined && (isCopy || state === "withdrawn"));
}

/** What `supersedes` names, for an item that goes to this destination. It is never one of the save's own items. */
export function supersedable(view: View, name: string, written: Summary, { kind, thread }: Destination): ViewItem[] {
  const own = new Set(itemsOf(written).map(({ key }) => key));
  const all = view.all.filter((item) => {
    const { home, isCopy, document: { key, section } } = item;
    return (isBeside(item) || (view.chain.includes(home) && !isCopy)) && isInherited(section) && !own.has(key);
  });
  // The same save twice must find its item the second time too.
  const { current = [], past = [], barred = [] } = Object.groupBy(all, (item) => {
    return !mayReplace(kind, item) ? "barred" : item.state === "holds" ? "current" : "past";
  });
  const passing = view.holding.filter((item) => item.thread.id === thread.id && !isInherited(item.document.section));
  const found = itemsNamed(view, [current, passing, past, barred], name).filter(({ document }) =>
    !own.has(document.key)
  );
  const other = found.find((item) => !mayReplace(kind, item));
  if (!other) return found;
  throw kind === "personal"
    ? new Problem(
      `A personal item can't supersede ${quoted(other)}, which is not the user's own. Nothing was saved.`,
      "Leave supersedes out or, if it has changed for everyone, save for the team.",
    )
    : new Problem(
      `An item that is committed can't supersede ${quoted(other)}, which is private. Nothing was saved.`,
      "Leave supersedes out, and take that one out with summary_update's remove.",
    );
}

function quoted({ document }: ViewItem): string {
  return `"${excerpt(wordingIn(document), 60)}"`;
}

/** Whether a stored item is one of those that were named in its thread. */
export function isNamed(item: Item, named: readonly ViewItem[]): boolean {
  return named.some(({ document: { key, text, standsFor } }) =>
    item.key === standsFor || (item.key === key && item.shown === text)
  );
}
