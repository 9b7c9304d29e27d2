import { deliverOwedAfterMove } from "../../context/owed.ts";
import { featureBranchOf } from "../../git/refs.ts";
import { freeId, idFor } from "../../model/ids.ts";
import { checkDepth } from "../../model/limits.ts";
import { itemsOf } from "../../model/summary.ts";
import { checkOwner } from "../../model/team.ts";
import { newThread, ROOT, type Thread } from "../../model/thread.ts";
import { subtree, type TreeNode } from "../../model/tree.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, joinLines, listWithin, plural } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import { activate } from "../../workspace/active_thread.ts";
import { nearestOpen, soundThread, threadNamed } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Writer, writing } from "../../workspace/writer.ts";
import { checkMayDrop, tellOfLoss } from "../revise/revision.ts";

export async function createThread(caller: Caller, given: string, parentId?: string): Promise<string> {
  const sanitizer = new Sanitizer();
  const title = sanitizer.title(given);
  const wanted = await idFor(title);
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const parent = parentId === undefined ? undefined : threadNamed(workspace, session, parentId);
    const { thread, reply } = startThread(writer, session, { title, wanted, parent });
    const { chain, holding } = workspace.view(thread);
    const above = chain.at(-2)!;
    const isEmpty = !above.hasSummary && !above.isDamaged && !holding.some(({ home }) => home === above);
    return joinLines(
      sanitizer.reply(reply),
      isEmpty && `Its parent ${above.id} has no summary yet to pass down.`,
      deliverOwedAfterMove(workspace, session),
    );
  });
}

/** Creates a thread and makes it active. By default it goes under the active one, or its nearest open ancestor. */
export function startThread(
  writer: Writer,
  session: Session,
  request: { title: string; wanted: string; parent?: Thread },
): { thread: Thread; reply: string } {
  const { workspace, author } = writer;
  const { threads, store } = workspace;
  const parent = request.parent ?? nearestOpen(workspace, workspace.threadOf(session));
  checkDepth(threads.chainOf(parent).length);
  const isTaken = (id: string): boolean =>
    Boolean(threads.isTaken(id) || threads.find(id) || threads.notes.files(id).length);
  const id = freeId(request.wanted, isTaken);
  const branch = featureBranchOf(store.here);
  const wrote = writer.put(
    newThread(id, { title: request.title, parentId: parent.id, author, createdAt: isoTime(writer.now), branch }),
  );
  session.delivered.add([], [workspace.keyOf(id)]);
  activate(workspace, session, id, { carriesWork: true });
  const link = branch ? `, linked to branch ${excerpt(branch)}` : "";
  return {
    thread: threads.find(id)!,
    reply: joinLines(`Created thread ${id} under ${parent.id}${link}. It is active.`, wrote),
  };
}

/** Ties a thread to the current branch, whose saves then edit its file. On the trunk that unties it. */
export function linkThread(caller: Caller, threadId?: string): Promise<string> {
  return writing(caller, (writer, session) => {
    const { workspace, author } = writer;
    const { store, project } = workspace;
    const thread = soundThread(workspace, session, threadId);
    if (thread.id === ROOT) throw new Problem("main belongs to every branch.", "Name another thread.");
    if (!store.here?.branch) throw new Problem("No branch is checked out here.", "Switch to one first.");
    checkOwner(project.mode, thread, author, "link it");
    const branch = featureBranchOf(store.here);
    const wrote = thread.branch !== branch && writer.putHeader(thread.id, { branch });
    activate(workspace, session, thread.id);
    const state = branch ? `linked to branch ${excerpt(branch)}` : "the trunk's, linked to no other branch";
    return joinLines(`${thread.id} is ${wrote ? "now" : "already"} ${state}.`, wrote);
  });
}

export function rebaseThread(caller: Caller, threadId: string, newParentId: string): Promise<string> {
  return writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, threadId);
    const parent = threadNamed(workspace, session, newParentId);
    if (thread.id === ROOT) throw new Problem("main is the root and can't be moved.");
    const chain = workspace.threads.chainOf(parent);
    if (chain.some(({ id }) => id === thread.id)) {
      const relation = parent.id === thread.id ? "itself" : `its own descendant ${parent.id}`;
      throw new Problem(`Moving ${thread.id} under ${relation} would make a cycle.`, "Choose another parent.");
    }
    const family = familyOf(workspace, thread);
    checkDepth(chain.length + family.reduce((deepest, { depth }) => Math.max(deepest, depth), 0) - family[0]!.depth);
    const wrote = writer.put({ ...thread, parentId: parent.id });
    if (!wrote) return `${thread.id} is already under ${parent.id}.`;
    return joinLines(`Moved ${thread.id} under ${parent.id}.`, wrote, deliverOwedAfterMove(workspace, session));
  });
}

export function deleteThread(caller: Caller, threadId: string): Promise<string> {
  checkMayDrop(caller, "delete a thread");
  return writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = threadNamed(workspace, session, threadId);
    if (thread.id === ROOT) throw new Problem("main is the root and can't be deleted.");
    const family = familyOf(workspace, thread);
    const doomed = family.map((node) => soundThread(workspace, session, node.thread.id));
    const parent = family[0]!.parent!.thread.id;
    const wasActive = doomed.some(({ id }) => id === session.state.thread);
    writer.remove(doomed);
    tellOfLoss(
      session,
      `deleted thread ${thread.id}, with`,
      doomed.flatMap(({ summary }) => itemsOf(summary)),
      `threadmind restore ${thread.id}`,
    );
    if (wasActive) activate(workspace, session, parent);
    return joinLines(
      `Deleted ${plural(doomed.length, "thread")}: ${listWithin(doomed.map(({ id }) => id), 2_000)}.`,
      wasActive && `${parent} is now active.`,
      "`threadmind restore <id>` brings one back.",
      wasActive && deliverOwedAfterMove(workspace, session),
    );
  });
}

function familyOf(workspace: Workspace, thread: Thread): TreeNode[] {
  return subtree(workspace.threads.tree().nodes.find((node) => node.thread.id === thread.id)!);
}
