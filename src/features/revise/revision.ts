import type { Details } from "../../markdown/details.ts";
import { isInherited, isLasting, itemNoun } from "../../markdown/sections.ts";
import type { Audience } from "../../model/audience.ts";
import { wordingIn } from "../../model/document.ts";
import { isId } from "../../model/ids.ts";
import { type Item, withDetails } from "../../model/item.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { itemsNotIn, mapItems } from "../../model/summary_edits.ts";
import type { Thread } from "../../model/thread.ts";
import type { View, ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { tellUser } from "../../session/notices.ts";
import type { Session } from "../../session/session.ts";
import { versionsOf } from "../../store/history.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, listWithin } from "../../util/text.ts";
import { dayOf } from "../../util/time.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Writer } from "../../workspace/writer.ts";
import type { Guard, Rewritten } from "./rewrite.ts";

// What every operation that changes a summary has in common: its guard, its details, and its account of what went.

const MOST_DROPPED = 5;

type Quotable = Pick<Item, "section" | "wording">;

export function quotable({ document }: ViewItem): Quotable {
  return { section: document.section, wording: wordingIn(document) };
}

/** `isFromBelow` is for a parent's summary written from its child, which never showed the parent's State. */
export function guardFor(
  workspace: Workspace,
  session: Session,
  view: View,
  thread: Thread,
  { isFromBelow = false } = {},
): Guard {
  const isBlind = isBlindScript(workspace, session, thread);
  return {
    mostDropped: session.caller.isHooked ? MOST_DROPPED : Infinity,
    wasDelivered(item) {
      // No reader is shown an item that has ended, and it is kept as a record.
      if (view.hasEnded(item.key)) return false;
      return isBlind ? !isFromBelow || isInherited(item.section) : session.delivered.hadWhole(item.key);
    },
  };
}

export function checkMayDrop({ subagent }: Caller, action: string): void {
  if (!subagent) return;
  throw new Problem(
    `A subagent may add to the memory, but not ${action}. Nothing was changed.`,
    "Add with `section`, and report the rest to the main agent.",
  );
}

/** What any item that is saved now knows, and the header of its thread or its note doesn't say. */
export function detailsNow({ now, author, placement }: Writer, thread: Thread): Details {
  const isInHeader = isId(thread.id) && (author === thread.author || !placement.isInPlace(thread));
  return { at: dayOf(now), author: isInHeader ? undefined : author };
}

/** Gives details to the lasting items that are new. */
export function stampNew(before: Summary, after: Summary, detailsFor: (item: Item) => Details): Summary {
  const keys = new Set(itemsOf(before).map(({ key }) => key));
  const present = new Set(itemsOf(after).map(({ key }) => key));
  const moved = new Set(itemsOf(before).filter(({ key }) => !present.has(key)).map(({ identity }) => identity));
  return mapItems(after, (item) => {
    const needsDetails = isLasting(item.section) && !item.details && !keys.has(item.key) && !moved.has(item.identity);
    return needsDetails ? withDetails(item, detailsFor(item)) : item;
  });
}

/** The agent knows what it has just written and removed, so it is owed no word of either. */
export function noteOwnChange(
  workspace: Workspace,
  session: Session,
  before: Thread,
  after: Summary,
  written: Summary,
  { mayBeBlind = true } = {},
): void {
  const { delivered } = session;
  const thread = workspace.keyOf(before.id);
  const wordings = new Set(itemsOf(written).map(({ wording }) => wording));
  const isBlind = mayBeBlind && isBlindScript(workspace, session, before);
  const known = itemsOf(after).filter(({ wording }) => isBlind || wordings.has(wording));
  delivered.add(known.map(({ key, wording }) => ({ key, thread, quote: wording })), [thread], "save");
  delivered.drop(itemsOf(itemsNotIn(before.summary, after)).map(({ key }) => key));
}

/** The items that are gone, not counting those that have only moved. */
export function droppedItems(before: Summary, after: Summary): Item[] {
  const arrived = new Set(itemsOf(itemsNotIn(after, before)).map(({ identity }) => identity));
  return itemsOf(itemsNotIn(before, after)).filter(({ identity, wording }) => wording && !arrived.has(identity));
}

/** `audience` is that of a private memory. A conversation's has no history. */
export function droppedRemark(dropped: readonly Item[], audience?: Audience): string {
  const lastingFirst = dropped.toSorted((a, b) => Number(isLasting(b.section)) - Number(isLasting(a.section)));
  const command = `threadmind history${audience ? ` --for ${audience}` : ""}`;
  const note = audience === "task" ? "" : ` (\`${command}\` has the earlier text)`;
  return dropped.length ? `Dropped${note}:\n${quotedItems(lastingFirst, 4_500)}` : "";
}

export function keptRemark({ kept, isTooMany }: Rewritten, view: View): string {
  const shown = kept.filter(({ key }) => view.withKey(key).length && !view.hasEnded(key));
  if (!shown.length) return "";
  const why = isTooMany ? `: over ${MOST_DROPPED} can't be dropped that way` : "";
  return `Kept, though the rewrite left them out${why} (take out with \`remove\`):\n${quotedItems(shown, 1_000)}`;
}

/** One line for the user, when the agent has taken lasting items away. */
export function tellOfLoss(session: Session, verb: string, items: readonly Quotable[], cure: string): void {
  const lasting = items.filter(({ section }) => isLasting(section));
  if (!lasting.length) return;
  const names = listWithin(lasting.map(({ wording }) => `"${excerpt(wording, 70)}"`), 230);
  tellUser(session, `ThreadMind: the agent ${verb} ${names}. To undo: ${cure}`);
}

/** The command that brings back what a thread was before this operation's write. */
export function restoreCommand({ store, project }: Workspace, thread: string): string {
  return `threadmind restore ${thread} ${versionsOf(store, project.id, thread).at(-2)?.number ?? ""}`.trim();
}

export function quotedItems(items: readonly Quotable[], limit: number): string {
  const width = Math.max(80, Math.min(limit - 100, limit / items.length - 24));
  return listWithin(items.map((item) => `- ${itemNoun(item.section)}: "${excerpt(item.wording, width)}"`), limit, "\n");
}

/** A script that writes a thread without reading it is taken to know what is there. */
function isBlindScript(workspace: Workspace, { caller, delivered }: Session, thread: Thread): boolean {
  return !caller.isHooked && !delivered.hadThread(workspace.keyOf(thread.id));
}
