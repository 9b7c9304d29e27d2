import { memoryDigest } from "../context/build.ts";
import { applyEdit, type Edit, isRewrite, lastingItems, replacedBy } from "../memory/saving.ts";
import { itemIds, renderSummary, type Summary } from "../memory/summary.ts";
import { countItems, itemsNotIn } from "../memory/summary_edits.ts";
import { checkOwner } from "../memory/team.ts";
import type { Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { itemsSeen } from "../session/delivered.ts";
import { workOn } from "../session/unsaved.ts";
import { masked } from "../store/secrets.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, joinLines, listWithin, plural } from "../util/text.ts";
import { describeFiles } from "../workspace/described_files.ts";
import { soundThread } from "../workspace/lookup.ts";
import { Intake } from "../workspace/sanitize.ts";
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
  return await writing(caller, (writer, scope) => {
    const thread = soundThread(scope, request.threadId);
    const shown = (): string => memoryDigest(scope.threads.chainOf(scope.active));
    const wasInStep = scope.conversation.shownText === shown();
    const { summary, remarks } = revise(writer, thread, edit);
    const edited = workOn(scope.conversation, scope.keyOf(thread.id))?.edited ?? [];
    const files = paths || renderSummary(summary) !== renderSummary(thread.summary)
      ? describeFiles(scope.store, thread, { given: paths, edited, isRewrite: isRewrite(edit) })
      : {};
    const reply = commit(writer, thread, { ...thread, summary, ...files }, replacedBy(edit));
    scope.markSaved(thread.id);
    // The agent knows what it saved, so that is no reason to send the context again at the next change of branch.
    if (wasInStep) scope.conversation.shownText = shown();
    return joinLines(intake.reply(reply), remarks);
  });
}

/** Applies an edit as this conversation's, and says what it dropped and what it had to keep. */
export function revise({ scope, author }: Writer, thread: Thread, edit: Edit): { summary: Summary; remarks: string } {
  if (replacedBy(edit).length) checkOwner(scope.project.mode, thread, author, "rewrite it");
  const key = scope.keyOf(thread.id);
  const seen = scope.caller.session ? itemsSeen(scope.store, scope.conversation.id, key) : undefined;
  const { summary, kept } = applyEdit(thread.summary, edit, seen);
  // Appending doesn't show the conversation what others added, so that stays unseen.
  const isBlind = seen && !isRewrite(edit);
  scope.seen.set(key, isBlind ? [...seen, ...itemIds(itemsNotIn(summary, thread.summary))] : itemIds(summary));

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
