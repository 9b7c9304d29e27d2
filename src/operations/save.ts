import type { Item } from "../memory/item.ts";
import { applyEdit, type Edit, isRewrite, lastingItems, replacedBy } from "../memory/saving.ts";
import { isInherited } from "../memory/sections.ts";
import { itemIds, itemsOf, renderSummary, type Summary } from "../memory/summary.ts";
import { countItems, itemsNotIn } from "../memory/summary_edits.ts";
import { checkOwner } from "../memory/team.ts";
import type { Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import type { Session } from "../session/session.ts";
import { workOn } from "../session/unsaved.ts";
import { masked } from "../store/secrets.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, joinLines, listWithin, plural } from "../util/text.ts";
import { describeFiles } from "../workspace/described_files.ts";
import { soundThread } from "../workspace/lookup.ts";
import { Intake } from "../workspace/sanitize.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Writer, writing } from "../workspace/writer.ts";

export interface SaveRequest extends Edit {
  threadId?: string;
  paths?: readonly string[];
}

export async function save(caller: Caller, request: SaveRequest): Promise<string> {
  const { content, remove = [], paths, replaceSection } = request;
  if (!content?.trim() && !remove.length && !paths && !(replaceSection && content !== undefined)) {
    throw new Problem("There is nothing to save.", "Give the text to add, or an item to remove.");
  }
  const intake = new Intake();
  const edit = {
    ...request,
    content: content && await intake.text(content, "The text"),
    // A refusal quotes these, and what they name was masked when it was saved.
    remove: await Promise.all(remove.map(masked)),
  };
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, request.threadId);
    const { summary, remarks } = revise(writer, session, thread, edit);
    const edited = workOn(session.state, workspace.keyOf(thread.id))?.edited ?? [];
    const files = paths || renderSummary(summary) !== renderSummary(thread.summary)
      ? describeFiles(workspace.store, thread, { given: paths, edited, isRewrite: isRewrite(edit) })
      : {};
    const reply = commit(writer, thread, { ...thread, summary, ...files }, replacedBy(edit));
    noteOwnChange(workspace, session, thread, summary);
    session.saved(workspace.keyOf(thread.id));
    return joinLines(intake.reply(reply), remarks);
  });
}

/** The agent knows what it has just added and removed, so it is owed no word of either. */
export function noteOwnChange(workspace: Workspace, session: Session, before: Thread, after: Summary): void {
  const { delivered } = session;
  const thread = workspace.keyOf(before.id);
  const known = isBlindScript(workspace, session, before) ? after : itemsNotIn(after, before.summary);
  delivered.give(itemsOf(known).map((item) => ({ item, thread })), [thread]);
  delivered.drop(itemIds(itemsNotIn(before.summary, after)));
}

/** A script that writes a thread without reading it is taken to know what is there. */
function isBlindScript(workspace: Workspace, { caller, delivered }: Session, thread: Thread): boolean {
  return !caller.isHooked && !delivered.hasRead(workspace.keyOf(thread.id));
}

/** Applies an edit as this conversation's, and says what it dropped and what it had to keep. */
export function revise(
  { workspace, author }: Writer,
  session: Session,
  thread: Thread,
  edit: Edit,
  { isFromBelow = false } = {},
): { summary: Summary; remarks: string } {
  if (replacedBy(edit).length) checkOwner(workspace.project.mode, thread, author, "rewrite it");
  const isBlind = isBlindScript(workspace, session, thread);
  const wasGiven = (item: Item): boolean =>
    isBlind ? !isFromBelow || isInherited(item.section) : session.delivered.hasSeen(item);
  const { summary, kept } = applyEdit(thread.summary, edit, wasGiven);
  const remarks = joinLines(
    droppedRemark(thread.summary, summary),
    kept.length && `Kept, though the rewrite left them out (take out with \`remove\`):\n${quoted(kept, 1_000)}`,
  );
  return { summary, remarks };
}

export function droppedRemark(before: Summary, after: Summary): string {
  const dropped = lastingItems(itemsNotIn(before, after));
  return dropped.length ? `Dropped (\`threadmind history\` has the earlier text):\n${quoted(dropped, 6_000)}` : "";
}

function commit(writer: Writer, before: Thread, after: Thread, replacing: readonly string[]): string {
  const wrote = writer.put(after, replacing);
  if (!wrote) return `Nothing new: ${after.id} already says that.`;
  const added = countItems(itemsNotIn(after.summary, before.summary));
  const removed = countItems(itemsNotIn(before.summary, after.summary));
  const counts = [added && `${plural(added, "item")} added`, removed && `${plural(removed, "item")} removed`];
  const detail = counts.filter(Boolean).join(", ");
  return `Saved to ${after.id}${detail && `: ${detail}`}.\n${wrote}`;
}

function quoted(summary: Summary, limit: number): string {
  const lines = summary.flatMap(({ name, items }) => {
    const label = name.replace(/s$|^#.*/, "") || "text";
    return items.map((item) => `- ${label}: "${excerpt(item.wording, limit - 100)}"`);
  });
  return listWithin(lines, limit, "\n");
}
