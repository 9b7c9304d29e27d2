import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import type { Store } from "../../store/locate.ts";
import { projectIds, projectPath } from "../../store/projects.ts";
import { cacheOnlyRecords, type Records } from "../../store/records.ts";
import { stampBeforeReading, type Watched } from "../../store/stamp.ts";
import { storeOf, underLock } from "../../workspace/access.ts";
import { withRecords } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type ConversationStatus, statusOf, type Usage } from "./status.ts";
import { storeActiveThread } from "./stored_status.ts";

/** Where a conversation stands. Undefined without a project. */
export function conversationStatus(caller: Caller, usage: Usage): ConversationStatus | undefined {
  const store = storeOf(caller);
  if (!store) return undefined;
  const projects = usage.isCommand ? watchProjects(store) : undefined;
  const look = (records: Records): { status: ConversationStatus; hasLearnt: boolean } =>
    withRecords(records, caller, (workspace, session) => {
      const status = statusOf(session, workspace.activeIn(session), usage);
      if (projects) keepForNextDrawing(workspace, session, projects);
      return { status, hasLearnt: session.hasChanged };
    });
  // Most drawings have nothing to record, and must not wait for a save.
  const { status, hasLearnt } = look(cacheOnlyRecords(store));
  return hasLearnt ? underLock(store, "read", look).status : status;
}

function watchProjects(store: Store): Watched {
  const paths = [`${store.dir}/projects`, ...projectIds(store).map((id) => projectPath(store, id))];
  return { paths, stamp: stampBeforeReading(paths) };
}

function keepForNextDrawing(workspace: Workspace, session: Session, projects: Watched): void {
  const { catalog } = workspace;
  if (catalog.stored.gitFault) return;
  const thread = workspace.activeIn(session);
  const { stamp, content, isRacy } = thread;
  const own = { paths: catalog.filesOf(thread), stamp, content, isRacy };
  storeActiveThread(session, { thread, watched: [projects, own, ...catalog.stored.watched] });
}
