import { featureBranchOf } from "../../git/refs.ts";
import { isInherited } from "../../markdown/sections.ts";
import { isPersonal } from "../../model/audience.ts";
import { itemsOf } from "../../model/summary.ts";
import { ROOT } from "../../model/thread.ts";
import type { Session } from "../../session/session.ts";
import { clip } from "../../util/text.ts";
import { activate } from "../../workspace/active_thread.ts";
import type { Writer } from "../../workspace/writer.ts";
import { startThread } from "../threads/threads.ts";
import type { CheckedRequest } from "./request.ts";

/** Whether a save goes to the thread of the branch that it is made on, even if that has yet to be started. */
export function isForBranch(request: CheckedRequest): boolean {
  return !request.cueFor && isOfProjectsChoice(request) && (request.item !== undefined || endsWithWork(request));
}

/** Says what it did, if anything. `wanted` is the id for a new thread. */
export function moveToBranchThread(
  writer: Writer,
  session: Session,
  requests: readonly CheckedRequest[],
  wanted: string,
): string | undefined {
  const { workspace } = writer;
  const [branch, active] = [featureBranchOf(workspace.store.here), workspace.threadOf(session)];
  if (!branch || workspace.isLinkedHere(active)) return undefined;
  const existing = workspace.threadOfBranch();
  if (!existing) {
    const { reply } = startThread(writer, session, { title: clip(branch, 200), wanted });
    return `This belongs to its branch, which had no thread. ${reply.split("\n")[0]}`;
  }
  const wasRootChosen = workspace.config.threadOn(workspace.project.id, branch) === ROOT;
  if (active.id !== ROOT || (wasRootChosen && !requests.filter(isOfProjectsChoice).some(endsWithWork))) {
    return undefined;
  }
  activate(workspace, session, existing.id, { carriesWork: true });
  return `This belongs to its branch, so ${existing.id} is now active.`;
}

function isOfProjectsChoice(request: CheckedRequest): boolean {
  return request.threadId === undefined && !isPersonal(request.for);
}

/** Half-done work must never become the trunk's State, nor a rule for one task the trunk's rule. */
function endsWithWork({ threadOnly, written }: CheckedRequest): boolean {
  return threadOnly === true || itemsOf(written).some(({ section }) => !isInherited(section));
}
