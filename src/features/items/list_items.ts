import type { Item } from "../../model/item.ts";
import { itemsOf } from "../../model/summary.ts";
import { replacementsIn, timeOf } from "../../model/supersession.ts";
import type { Caller } from "../../session/caller.ts";
import { compare } from "../../util/text.ts";
import { inProject } from "../../workspace/open.ts";

export interface ListedItem {
  section: string;
  wording: string;
  /** Whether this conversation's agent has it. */
  isGiven: boolean;
}

const ORDER = ["constraints", "state", "open-questions", "next-steps", "decisions", "dead-ends"];

/** The items that hold in the active thread, with those that have landed in it: by section, and the newest first. */
export function listItems(caller: Caller): ListedItem[] {
  return inProject(caller, (workspace, session) => {
    const chain = workspace.chainInForce(workspace.threadOf(session));
    const replacementOf = replacementsIn(chain);
    const rank = ({ section }: Item): number => ORDER.includes(section) ? ORDER.indexOf(section) : ORDER.length;
    return itemsOf(chain.at(-1)!.summary).filter((item) => !replacementOf(item)).toReversed()
      .sort((a, b) => rank(a) - rank(b) || compare(timeOf(b), timeOf(a)))
      .map(({ section, wording, key }) => ({ section, wording, isGiven: session.delivered.hasMet(key) }));
  });
}
