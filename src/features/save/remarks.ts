import type { Item } from "../../model/item.ts";
import { labelled, locatedIn } from "../../model/naming.ts";
import { lookalikes } from "../../language/resemblance.ts";
import { isLasting } from "../../markdown/sections.ts";
import { itemsOf } from "../../model/summary.ts";
import { countItems, itemsNotIn } from "../../model/summary_edits.ts";
import { replacementsIn } from "../../model/supersession.ts";
import type { Thread } from "../../model/thread.ts";
import type { Session } from "../../session/session.ts";
import { excerpt, joinLines, plural } from "../../util/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { quotedItems, restoreCommand, tellOfLoss } from "../revise/revision.ts";

const MAX_LOOKALIKES = 3;
/** More new items than this are an import, and comparing each with all the rest would only be slow. */
const MAX_COMPARED = 20;
const SAFE_IN_QUOTES = /^[\p{L}\p{M}\p{N} .,:;'()/_-]{1,100}$/u;

export function savedLine(before: Thread, after: Thread): string {
  const added = countItems(itemsNotIn(after.summary, before.summary));
  const removed = countItems(itemsNotIn(before.summary, after.summary));
  const counts = [added && `${plural(added, "item")} added`, removed && `${plural(removed, "item")} removed`];
  const detail = counts.filter(Boolean).join(", ");
  return `Saved to ${after.id}${detail && `: ${detail}`}.`;
}

/** Names what has stopped holding because it is replaced, and what holds again because its replacement is gone. */
export function supersessionRemark(
  session: Session,
  before: readonly Thread[],
  after: readonly Thread[],
  undo: () => string,
): string {
  const [was, is] = [replacementsIn(before), replacementsIn(after)];
  const replaced = new Set(before.flatMap(({ summary }) => itemsOf(summary)).filter(was).map(({ key }) => key));
  const items = after.flatMap(({ summary }) => itemsOf(summary));
  const superseded = items.filter((item) => is(item) && !replaced.has(item.key));
  const revived = items.filter((item) => !is(item) && replaced.has(item.key));
  session.delivered.drop(superseded.map(({ key }) => key));
  if (superseded.length) tellOfLoss(session, "superseded", superseded, undo());
  return joinLines(
    superseded.length && `Superseded:\n${quotedItems(superseded, 1_000)}`,
    revived.length && `No longer superseded:\n${quotedItems(revived, 500)}`,
  );
}

/** Removing the new item spares whatever is saved later, but needs a name that any shell passes on as it is. */
export function undoCommand(workspace: Workspace, thread: string, added: readonly Item[]): string {
  const name = added.length === 1 ? added[0]!.wording : "";
  return SAFE_IN_QUOTES.test(name)
    ? `threadmind save -t ${thread} --remove "${name}"`
    : restoreCommand(workspace, thread);
}

export function lookalikeRemark(added: readonly Item[], chain: readonly Thread[]): string {
  const fresh = added.filter(({ section, kind }) => isLasting(section) && kind !== "aside");
  if (!fresh.length || fresh.length > MAX_COMPARED) return "";
  const [keys, replacementOf] = [new Set(added.map(({ key }) => key)), replacementsIn(chain)];
  const others = chain.flatMap(locatedIn)
    .filter(({ item }) => isLasting(item.section) && !keys.has(item.key) && !replacementOf(item));
  const close = lookalikes(fresh, others).slice(0, MAX_LOOKALIKES).map((other) =>
    `- "${excerpt(labelled(other), 200)}"`
  );
  return close.length
    ? joinLines("Similar. Does it supersede one? If so, save it again with `supersedes`:", ...close)
    : "";
}
