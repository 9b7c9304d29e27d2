import { type Audience, audienceOfMemory } from "../../model/audience.ts";
import type { Item } from "../../model/item.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
import { RECEIPT_WIDTH, tellUser, wantsReceipt } from "../../session/notices.ts";
import type { Session } from "../../session/session.ts";
import { excerpt } from "../../util/text.ts";
import type { Written } from "./undoable.ts";

export const FOR_WHOM: Record<Audience, string> = {
  "team": "the team",
  "task": "this task",
  "me": "you",
  "me-everywhere": "you, everywhere",
};

const SHORTEST_QUOTE = 20;

/** One line for the user about what the agent has added. What it adds for every project has a notice of its own. */
export function giveReceipt(session: Session, written: readonly Written[]): void {
  const added = written.flatMap(({ before, after }) =>
    saidIn(before.summary, after.summary).filter(({ wording }) => wording).map(({ wording, details }) => ({
      wording,
      audience: audienceOfMemory(before.id) ?? (details?.threadOnly ? "task" : "team"),
    }))
  ).filter(({ audience }) => audience !== "me-everywhere");
  if (!added.length || !wantsReceipt(session, "save")) return;
  const whom = [...new Set(added.map(({ audience }) => FOR_WHOM[audience]))].join(" and ");
  const [lead, end] = [
    `Saved for ${whom}: `,
    `${added.length > 1 ? ` +${added.length - 1}` : ""} · tm:undo`,
  ];
  const room = Math.max(SHORTEST_QUOTE, RECEIPT_WIDTH - lead.length - end.length - 2);
  tellUser(session, `${lead}"${excerpt(added[0]!.wording, room)}"${end}`);
}

/** What is new, and what has been said again so that it holds again. */
function saidIn(before: Summary, after: Summary): Item[] {
  const times = new Map(itemsOf(before).map(({ key, details }) => [key, details?.at]));
  return [
    ...itemsOf(itemsNotIn(after, before)),
    ...itemsOf(after).filter(({ key, details }) => times.get(key) && times.get(key) !== details?.at),
  ];
}
