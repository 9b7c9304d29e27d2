import { deliverOwedAfterMove } from "../../context/owed.ts";
import { SECTION_KEYS } from "../../markdown/sections.ts";
import { carriedFrom, leftBehindIn } from "../../model/carrying.ts";
import { shortId } from "../../model/ids.ts";
import { withDetails } from "../../model/item.ts";
import { itemsOf, parseSummary, type Summary } from "../../model/summary.ts";
import { addItems, countItems, itemsNotIn, mapItems } from "../../model/summary_edits.ts";
import { checkOwner, owns } from "../../model/team.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { View } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { noteSave } from "../../session/turns.ts";
import { Problem } from "../../util/problem.ts";
import { joinLines, listWithin, plural } from "../../util/text.ts";
import { activate } from "../../workspace/active_thread.ts";
import { soundThread } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Writer, writing } from "../../workspace/writer.ts";
import { withoutOutsiders } from "../revise/outsiders.ts";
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
import { rewriteSummary } from "../revise/rewrite.ts";

export async function mergeThread(caller: Caller, threadId?: string, parentSummary = ""): Promise<string> {
  const sanitizer = new Sanitizer();
  const rewritten = sanitizer.text(parentSummary, "The parent's summary");
  if (rewritten.trim()) checkMayDrop(caller, "rewrite a parent's summary");
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, threadId);
    const { parent, reply } = merge(writer, session, thread, rewritten);
    activate(workspace, session, parent);
    noteSave(session, workspace.keyOf(thread.id));
    return joinLines(sanitizer.reply(`${reply}\n${parent} is now active.`), deliverOwedAfterMove(workspace, session));
  });
}

function merge(
  writer: Writer,
  session: Session,
  thread: Thread,
  parentSummary: string,
): { parent: string; reply: string } {
  const { workspace } = writer;
  const parent = soundThread(workspace, session, heirOf(workspace, thread));
  const carried = toCarry(workspace, thread);
  const joined = addItems(parent.summary, carried);
  const isRewritten = Boolean(parentSummary.trim());
  const { summary, remarks } = isRewritten
    ? rewriteParent(writer, session, workspace.view(thread), { ...parent, summary: joined }, parentSummary)
    : { summary: joined, remarks: "" };
  const hasLanded = workspace.catalog.hasLanded(thread);
  // The parent first: if the second write never happens, merging again finishes the job.
  const wrote = [
    writer.put({ ...parent, summary }, isRewritten ? SECTION_KEYS : []),
    close(writer, thread, { parent: parent.id, carried, hasLanded }),
  ];

  const dropped = droppedItems(parent.summary, summary);
  if (dropped.length) tellOfLoss(session, "dropped", dropped, restoreCommand(workspace, parent.id));
  const added = countItems(itemsNotIn(summary, parent.summary));
  const reply = joinLines(mergedLine(thread, parent.id, added), ...wrote, leftLine(thread), remarks);
  return { parent: parent.id, reply };
}

/** Merges threads in turn, writing each parent once, and returns what to say of each. None becomes active. */
export function mergeAll(writer: Writer, session: Session, ids: readonly string[]): string[] {
  const { workspace } = writer;
  const changed = new Map<string, Thread>();
  const current = (id: string): Thread => changed.get(id) ?? soundThread(workspace, session, id);
  const merges = new Map<string, Merge & { thread: Thread; added: number }>();
  for (const id of ids) {
    const child = current(id);
    const parent = current(heirOf(workspace, child, (above) => merges.has(above)));
    const carried = toCarry(workspace, child);
    const summary = addItems(parent.summary, carried);
    changed.set(parent.id, { ...parent, summary });
    const added = countItems(summary) - countItems(parent.summary);
    merges.set(child.id, {
      thread: child,
      parent: parent.id,
      carried,
      hasLanded: workspace.catalog.hasLanded(child),
      added,
    });
  }

  const parents = [...changed.values()].flatMap((parent) => writer.put(parent) ?? []);
  const children = [...merges.values()].map((each) =>
    joinLines(mergedLine(each.thread, each.parent, each.added), close(writer, each.thread, each), leftLine(each.thread))
  );
  return [...children, ...parents];
}

interface Merge {
  parent: string;
  carried: Summary;
  hasLanded: boolean;
}

/** The thread that a merge goes into. A parent that was merged itself passes nothing on. */
function heirOf({ catalog }: Workspace, thread: Thread, isBeingMerged = (_id: string): boolean => false): string {
  if (thread.id === ROOT) throw new Problem("main has no parent to merge into.", "Name another thread.");
  if (thread.status === "abandoned" || thread.mergedInto) {
    const state = thread.mergedInto ? `already merged into ${thread.mergedInto}` : "abandoned";
    throw new Problem(`${thread.id} is ${state}.`, "To merge it all the same, reopen it with `thread_status`.");
  }
  return catalog.chainOf(thread.id).slice(0, -1).findLast(({ id, mergedInto }) => !mergedInto && !isBeingMerged(id))
    ?.id ?? ROOT;
}

function toCarry({ catalog, threads, project }: Workspace, thread: Thread): Summary {
  const abandoned = catalog.threads.filter(({ status, parentId }) => status === "abandoned" && parentId === thread.id);
  const carried = carriedFrom(thread, abandoned.flatMap(({ id }) => threads.find(id) ?? []));
  if (project.mode === "solo" || !thread.author) return carried;
  // Whoever merges, the items stay their author's.
  const authors = new Map(itemsOf(thread.summary).map(({ key, addedBy }) => [key, addedBy]));
  return mapItems(
    carried,
    (item) =>
      item.details?.author
        ? item
        : withDetails(item, { ...item.details, author: authors.get(item.key) ?? thread.author }),
  );
}

function close(writer: Writer, thread: Thread, { parent, carried, hasLanded }: Merge): string | undefined {
  const ids = itemsOf(carried).map(({ identity }) => shortId(identity));
  const closed = { status: "done", mergedInto: parent, carried: ids, takenBack: undefined } as const;
  // Its pull request was the review, so anyone may make a landing permanent.
  const isAnyones = hasLanded && !owns(writer.workspace.project.mode, thread, writer.author);
  return isAnyones ? writer.putHeader(thread.id, closed) : writer.put({ ...thread, ...closed });
}

function mergedLine({ id }: Thread, parent: string, added: number): string {
  const result = added ? `${plural(added, "item")} added` : "it had no new decisions, constraints or dead ends";
  return `Merged ${id} into ${parent}: ${result}.`;
}

function leftLine(thread: Thread): string {
  const left = leftBehindIn(thread);
  return left.length ? `Left in ${thread.id}: ${listWithin(left, 600)}.` : "";
}

/** `parent` has the child's items already, so that they are guarded as its own are. */
function rewriteParent(
  writer: Writer,
  session: Session,
  view: View,
  parent: Thread,
  text: string,
): { summary: Summary; remarks: string } {
  const { workspace, author } = writer;
  checkOwner(workspace.project.mode, parent, author, "rewrite it");
  const written = parseSummary(text);
  const result = rewriteSummary(
    parent.summary,
    written,
    guardFor(workspace, session, view, parent, { isFromBelow: true }),
  );
  const { summary: own, remark } = withoutOutsiders(view, parent.summary, result.summary);
  const summary = stampNew(parent.summary, own, () => detailsNow(writer, parent));
  noteOwnChange(workspace, session, parent, summary, written);
  const remarks = joinLines(
    droppedRemark(droppedItems(parent.summary, summary)),
    remark,
    keptRemark(result, view),
  );
  return { summary, remarks };
}
