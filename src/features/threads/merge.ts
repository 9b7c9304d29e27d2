import { giveOwedAfterMove } from "../../context/owed.ts";
import { carriedFrom, leftBehindIn } from "../../model/carrying.ts";
import { rewriteSummary } from "../revise/rewrite.ts";
import { SECTION_KEYS } from "../../markdown/sections.ts";
import { parseSummary, type Summary } from "../../model/summary.ts";
import { addItems, countItems, itemsNotIn } from "../../model/summary_edits.ts";
import { replacementsIn } from "../../model/supersession.ts";
import { checkOwner, owns } from "../../model/team.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { Problem } from "../../util/problem.ts";
import { joinLines, listWithin, plural } from "../../util/text.ts";
import { activate } from "../../workspace/active_thread.ts";
import { soundThread } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { type Writer, writing } from "../../workspace/writer.ts";
import {
  checkMayDrop,
  detailsNow,
  droppedItems,
  droppedRemark,
  guardFor,
  keptRemark,
  noteOwnChange,
  restoreCommand,
  stampNew,
  tellOfLoss,
} from "../revise/revision.ts";

export async function mergeThread(caller: Caller, threadId?: string, parentSummary = ""): Promise<string> {
  const sanitizer = new Sanitizer();
  const rewritten = sanitizer.text(parentSummary, "The parent's summary");
  if (rewritten.trim()) checkMayDrop(caller, "rewrite a parent's summary");
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, threadId);
    const { parent, reply } = merge(writer, session, thread, rewritten);
    activate(workspace, session, parent);
    session.saved(workspace.keyOf(thread.id));
    return joinLines(sanitizer.reply(`${reply}\n${parent} is now active.`), giveOwedAfterMove(workspace, session));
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
  // A parent that was merged itself passes nothing on.
  const above = workspace.threads.chainOf(thread).slice(0, -1).findLast(({ mergedInto }) => !mergedInto);
  const parent = soundThread(workspace, session, above?.id ?? ROOT);
  const joined = addItems(parent.summary, carriedFrom(thread, workspace.catalog.abandonedUnder(thread.id).reverse()));
  const isRewritten = Boolean(parentSummary.trim());
  const { summary, remarks } = isRewritten
    ? rewriteParent(writer, session, { ...parent, summary: joined }, parentSummary)
    : { summary: joined, remarks: "" };
  const closed = { status: "done", mergedInto: parent.id } as const;
  // Its pull request was the review, so anyone may make a landing permanent.
  const isAnyones = workspace.landing.has(thread) && !owns(workspace.project.mode, thread, writer.author);
  // The parent first: if the second write never happens, merging again finishes the job.
  const wrote = [
    writer.put({ ...parent, summary }, isRewritten ? SECTION_KEYS : []),
    isAnyones ? writer.putHeader(thread.id, closed) : writer.put({ ...thread, ...closed }),
  ];
  const dropped = droppedItems(parent.summary, summary);
  if (dropped.length) tellOfLoss(session, "dropped", dropped, restoreCommand(workspace, parent.id));

  const added = countItems(itemsNotIn(summary, parent.summary));
  const result = added ? `${plural(added, "item")} added` : "it had no new decisions, constraints or dead ends";
  const left = leftBehindIn(thread);
  const reply = joinLines(
    `Merged ${thread.id} into ${parent.id}: ${result}.`,
    ...wrote,
    left.length && `Left in ${thread.id}: ${listWithin(left, 600)}.`,
    remarks,
  );
  return { parent: parent.id, reply };
}

/** `parent` has the child's items already, so that they are guarded as its own are. */
function rewriteParent(
  writer: Writer,
  session: Session,
  parent: Thread,
  text: string,
): { summary: Summary; remarks: string } {
  const { workspace, author } = writer;
  checkOwner(workspace.project.mode, parent, author, "rewrite it");
  const written = parseSummary(text);
  const result = rewriteSummary(parent.summary, written, guardFor(workspace, session, parent, { isFromBelow: true }));
  const summary = stampNew(parent.summary, result.summary, () => detailsNow(writer, parent));
  noteOwnChange(workspace, session, parent, summary, written);
  const remarks = joinLines(
    droppedRemark(droppedItems(parent.summary, summary)),
    keptRemark(result, replacementsIn([parent])),
  );
  return { summary, remarks };
}
