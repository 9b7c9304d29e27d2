import { itemsNamed, type Located, locatedIn } from "../../model/naming.ts";
import { isInherited, isLasting, type SectionKey } from "../../markdown/sections.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { replacementsIn } from "../../model/supersession.ts";
import { headerOf, ROOT, type Thread } from "../../model/thread.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What `remove` names. The thread's own items, and those that have landed in it, hide those that it inherits. */
export function removable(
  workspace: Workspace,
  thread: Thread,
  name: string,
  section: SectionKey | undefined,
): Located[] {
  const { threads, landing, sharedRules } = workspace;
  const chain = threads.chainOf(thread);
  const landed = landing.below(chain);
  const heldBy = (each: Thread): Located[] => [
    ...locatedIn(each),
    ...landed.get(each.id)!.flatMap((id) => threads.find(id) ?? []).flatMap(locatedIn)
      .filter(({ item }) => isLasting(item.section) && !item.details?.threadOnly),
    ...each.id === ROOT ? locatedIn({ ...headerOf(each), summary: sharedRules.missingHere() }) : [],
  ];
  const inherited = chain.slice(0, -1).flatMap(heldBy).filter(({ item }) => isInherited(item.section));
  const within = (scope: Located[]): Located[] => scope.filter(({ item }) => !section || item.section === section);
  return itemsNamed([within(heldBy(thread)), within(inherited)], name);
}

/** What `supersedes` names. It is never one of the save's own items. */
export function supersedable(chain: readonly Thread[], name: string, written: Summary): Located[] {
  const own = new Set(itemsOf(written).map(({ key }) => key));
  const replacementOf = replacementsIn(chain);
  const all = chain.flatMap(locatedIn).filter(({ item }) => isInherited(item.section) && !own.has(item.key));
  // The same save twice must find its item the second time too.
  const { current = [], past = [] } = Object.groupBy(all, ({ item }) => replacementOf(item) ? "past" : "current");
  return itemsNamed([current, past], name);
}
