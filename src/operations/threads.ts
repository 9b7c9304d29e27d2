import { featureBranchOf } from "../git/repo.ts";
import { freeId, idFor } from "../memory/ids.ts";
import { checkDepth } from "../memory/limits.ts";
import { newThread, ROOT, type Thread } from "../memory/thread.ts";
import { subtree, type TreeNode } from "../memory/tree.ts";
import type { Caller } from "../session/caller.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, joinLines, listWithin, plural } from "../util/text.ts";
import { soundThread, threadNamed } from "../workspace/lookup.ts";
import { Intake } from "../workspace/sanitize.ts";
import type { Scope } from "../workspace/workspace.ts";
import { writing } from "../workspace/writer.ts";

export async function createThread(caller: Caller, given: string, parentId?: string): Promise<string> {
  const intake = new Intake();
  const title = await intake.title(given);
  const wanted = await idFor(title);
  return await writing(caller, (writer, scope) => {
    const parent = threadNamed(scope, parentId);
    checkDepth(scope.threads.chainOf(parent).length);
    const id = freeId(
      wanted,
      (id) => id === ROOT || scope.threads.isTaken(id) || scope.threads.notes.files(id).length > 0,
    );
    const branch = featureBranchOf(scope.store.here);
    const { author, now: createdAt } = writer;
    const wrote = writer.put(newThread(id, { title, parentId: parent.id, author, createdAt, branch }));
    scope.seen.set(scope.keyOf(id), []);
    scope.activate(id, { carriesWork: true });
    return joinLines(
      `Created thread ${id} under ${parent.id}${branch ? `, linked to branch ${excerpt(branch)}` : ""}. It is active.`,
      intake.reply(wrote!),
      !parent.summary.length && !parent.damage && `Its parent ${parent.id} has no summary yet to pass down.`,
    );
  });
}

export function rebaseThread(caller: Caller, threadId: string, newParentId: string): Promise<string> {
  return writing(caller, (writer, scope) => {
    const thread = soundThread(scope, threadId);
    const parent = threadNamed(scope, newParentId);
    if (thread.id === ROOT) throw new Problem("main is the root and can't be moved.");
    const chain = scope.threads.chainOf(parent);
    if (chain.some(({ id }) => id === thread.id)) {
      const relation = parent.id === thread.id ? "itself" : `its own descendant ${parent.id}`;
      throw new Problem(`Moving ${thread.id} under ${relation} would make a cycle.`, "Choose another parent.");
    }
    const family = familyOf(scope, thread);
    checkDepth(chain.length + family.reduce((deepest, { depth }) => Math.max(deepest, depth), 0) - family[0]!.depth);
    const wrote = writer.put({ ...thread, parentId: parent.id });
    return wrote ? `Moved ${thread.id} under ${parent.id}.\n${wrote}` : `${thread.id} is already under ${parent.id}.`;
  });
}

export function deleteThread(caller: Caller, threadId: string): Promise<string> {
  return writing(caller, (writer, scope) => {
    const thread = threadNamed(scope, threadId);
    if (thread.id === ROOT) throw new Problem("main is the root and can't be deleted.");
    const family = familyOf(scope, thread);
    const doomed = family.map((node) => soundThread(scope, node.thread.id));
    const parent = family[0]!.parent!.thread.id;
    const wasActive = doomed.some(({ id }) => id === scope.active.id);
    writer.remove(doomed);
    if (wasActive) scope.activate(parent);
    return joinLines(
      `Deleted ${plural(doomed.length, "thread")}: ${listWithin(doomed.map(({ id }) => id), 2_000)}.`,
      wasActive && `${parent} is now active.`,
      "`threadmind restore <id>` brings one back.",
    );
  });
}

function familyOf(scope: Scope, thread: Thread): TreeNode[] {
  return subtree(scope.threads.tree().nodes.find((node) => node.thread.id === thread.id)!);
}
