import { giveOwedAfterMove } from "../context/owed.ts";
import { lastingItems, replacedBy } from "../memory/saving.ts";
import { addItems, countItems, itemsNotIn } from "../memory/summary_edits.ts";
import { ROOT, type Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import type { Session } from "../session/session.ts";
import { Problem } from "../util/problem.ts";
import { joinLines, plural } from "../util/text.ts";
import { activate } from "../workspace/active_thread.ts";
import { soundThread } from "../workspace/lookup.ts";
import { Intake } from "../workspace/sanitize.ts";
import { type Writer, writing } from "../workspace/writer.ts";
import { noteOwnChange, revise } from "./save.ts";

export async function mergeThread(caller: Caller, threadId?: string, parentSummary = ""): Promise<string> {
  const intake = new Intake();
  const rewritten = await intake.text(parentSummary, "The parent's summary");
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, threadId);
    const { parent, reply } = merge(writer, session, thread, rewritten);
    activate(workspace, session, parent);
    session.saved(workspace.keyOf(thread.id));
    return joinLines(intake.reply(`${reply}\n${parent} is now active.`), giveOwedAfterMove(workspace, session));
  });
}

export function merge(
  writer: Writer,
  session: Session,
  thread: Thread,
  parentSummary = "",
): { parent: string; reply: string } {
  const { workspace } = writer;
  if (thread.id === ROOT) throw new Problem("main has no parent to merge into.", "Name another thread.");
  if (thread.status === "abandoned" || thread.mergedInto) {
    const state = thread.mergedInto ? `already merged into ${thread.mergedInto}` : "abandoned";
    throw new Problem(`${thread.id} is ${state}.`, "To merge it all the same, reopen it with `thread_status`.");
  }
  const parent = soundThread(workspace, session, workspace.threads.chainOf(thread).at(-2)!.id);
  const { summary, remarks } = parentSummary.trim()
    ? revise(writer, session, parent, { content: parentSummary }, { isFromBelow: true })
    : { summary: addItems(parent.summary, lastingItems(thread.summary)), remarks: "" };
  const added = countItems(itemsNotIn(summary, parent.summary));
  const merged: Thread = { ...thread, status: "done", mergedInto: parent.id };

  // The parent first: if the second write never happens, merging again finishes the job.
  const wrote = [writer.put({ ...parent, summary }, replacedBy({ content: parentSummary })), writer.put(merged)];
  if (parentSummary.trim()) noteOwnChange(workspace, session, parent, summary);
  const result = added ? `${plural(added, "item")} added` : "it had no new decisions or constraints";
  return {
    parent: parent.id,
    reply: joinLines(`Merged ${thread.id} into ${parent.id}: ${result}.`, ...wrote, remarks),
  };
}
