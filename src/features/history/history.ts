import { conflictLine } from "../../markdown/conflict.ts";
import { idFrom } from "../../model/ids.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { countItems, itemsNotIn } from "../../model/summary_edits.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { textOfVersion, threadsWithHistory, type Version, versionsOf } from "../../store/history.ts";
import { isSameState, parseThread } from "../../store/thread_file.ts";
import { Problem, unlessDamaged } from "../../util/problem.ts";
import { joinLines } from "../../util/text.ts";
import { unknown } from "../../workspace/lookup.ts";
import { inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { writing } from "../../workspace/writer.ts";
import { droppedItems, droppedRemark } from "../revise/revision.ts";

export interface History {
  thread: string;
  versions: { number: number; at: string; items?: number; added: string[]; removed: string[]; isCurrent: boolean }[];
  /** Threads that have history but are not in this checkout. */
  absent: string[];
}

export function historyOf(caller: Caller, threadId?: string): History {
  return inProject(caller, (workspace, session) => {
    const { id, versions } = recorded(workspace, session, threadId);
    const wordings = (summary: Summary): string[] => itemsOf(summary).map(({ wording }) => wording);
    let previous: Summary = [];
    return {
      thread: id,
      versions: versions.map((version) => {
        const thread = threadAt(workspace, version);
        const before = previous;
        const after = thread?.summary ?? before;
        previous = after;
        return {
          number: version.number,
          at: new Date(version.at).toISOString(),
          items: thread && countItems(after),
          added: wordings(itemsNotIn(after, before)),
          removed: wordings(itemsNotIn(before, after)),
          isCurrent: thread !== undefined && isSame(thread, workspace.threads.find(id)),
        };
      }),
      absent: threadsWithHistory(workspace.store, workspace.project.id).filter((other) =>
        !workspace.threads.find(other)
      ),
    };
  });
}

export function versionText(caller: Caller, threadId: string | undefined, number: number): string {
  return inProject(caller, (workspace, session) => {
    return textOfVersion(workspace.store, numbered(recorded(workspace, session, threadId), number));
  });
}

/** Brings back a version: by default, the latest one that differs from what is there now. */
export function restore(caller: Caller, threadId: string | undefined, number?: number): Promise<string> {
  return writing(caller, (writer, session) => {
    const { workspace } = writer;
    const history = recorded(workspace, session, threadId);
    const current = workspace.threads.find(history.id);
    const version = number !== undefined ? numbered(history, number) : history.versions.findLast((candidate) => {
      const thread = threadAt(workspace, candidate);
      return thread && !isSame(thread, current);
    });
    const thread = version && threadAt(workspace, version);
    if (!thread) throw new Problem(`${history.id} has no other sound version.`, "`threadmind history` lists them.");

    // The tree may have changed since, and a restore must not break it.
    const parent = thread.parentId === null ? undefined : workspace.threads.find(thread.parentId);
    const fits = parent && !workspace.threads.chainOf(parent).some(({ id }) => id === thread.id);
    const parentId = fits || thread.id === ROOT ? thread.parentId : current?.parentId ?? ROOT;
    const wrote = writer.put({ ...thread, parentId });
    if (!wrote) return `${thread.id} is already as it was in version ${version.number}.`;
    return joinLines(
      `Restored ${thread.id} to version ${version.number}.${current ? " What it replaced is in the history." : ""}`,
      wrote,
      droppedRemark(droppedItems(current?.summary ?? [], thread.summary)),
      parentId !== thread.parentId && `It can't go back under ${thread.parentId}, so it is under ${parentId}.`,
    );
  });
}

function recorded(
  workspace: Workspace,
  session: Session,
  name: string | undefined,
): { id: string; versions: Version[] } {
  const id = name === undefined ? workspace.threadOf(session).id : idFrom(name);
  const known = threadsWithHistory(workspace.store, workspace.project.id);
  if (known.includes(id)) return { id, versions: versionsOf(workspace.store, workspace.project.id, id) };
  return workspace.threads.find(id) ? { id, versions: [] } : unknown("thread", name!, known, "");
}

function numbered({ id, versions }: { id: string; versions: Version[] }, number: number): Version {
  const version = versions.find((version) => version.number === number);
  if (!version) throw new Problem(`${id} has no version ${number}.`, `\`threadmind history ${id}\` lists them.`);
  return version;
}

/** Undefined for a version that was damaged when it was kept. */
function threadAt(workspace: Workspace, version: Version): Thread | undefined {
  const text = textOfVersion(workspace.store, version);
  return conflictLine(text) ? undefined : unlessDamaged(() => parseThread(version.thread, text, version.name));
}

function isSame(a: Thread, b: Thread | undefined): boolean {
  return b !== undefined && !b.damage &&
    isSameState(a, b);
}
