import type { Project } from "../model/thread.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { Session } from "../session/session.ts";
import { Config } from "../store/config.ts";
import { hiddenStore, type Store, storeFor } from "../store/locate.ts";
import { hasPersonalStore } from "../store/personal/folder.ts";
import { readProject } from "../store/projects.ts";
import { readOnlyRecords, type Records } from "../store/records.ts";
import { type Opening, requireStore, storeOf, underLock, withProject } from "./access.ts";
import { Workspace } from "./workspace.ts";

const ABSENT_PROJECT: Project = { id: "none", title: "", systemContext: "", mode: "solo", isAbsent: true };

export type Operation<T> = (workspace: Workspace, session: Session) => T;

/** For a tool or a command, which looks at every thread's file first. */
export function inProject<T>(caller: Caller, operation: Operation<T>, opening: Opening = {}): T {
  return inStore(requireStore(caller), caller, (workspace, session) => {
    workspace.confirm();
    return operation(workspace, session);
  }, opening);
}

/** As `inProject`, for a reader that the user's own memory is enough for. */
export function inMemory<T>(caller: Caller, operation: Operation<T>): T {
  const isOnlyPersonal = !storeOf(caller) && hasPersonalStore() && !hiddenStore(directoriesOf(caller));
  return isOnlyPersonal ? withoutProject(caller, operation) : inProject(caller, operation);
}

/** An empty project stands in, so that the view has only the user's own memory. Nothing is recorded. */
export function withoutProject<T>(caller: Caller, operation: Operation<T>): T {
  const records = readOnlyRecords(storeFor(directoriesOf(caller)[0]!));
  const session = new Session(caller, records);
  const workspace = new Workspace(records, new Config(records.store), ABSENT_PROJECT, session.now);
  workspace.confirm();
  return operation(workspace, session);
}

/** For hooks, which do nothing where there is no project. */
export function ifProject<T>(caller: Caller, operation: Operation<T>): T | undefined {
  const store = storeOf(caller);
  return store && inStore(store, caller, operation);
}

export function inStore<T>(store: Store, caller: Caller, operation: Operation<T>, opening: Opening = {}): T {
  return underLock(store, opening.access ?? "read", (records) => withRecords(records, caller, operation, opening));
}

/** As `inStore`, for whoever has been through `underLock` already. */
export function withRecords<T>(records: Records, caller: Caller, operation: Operation<T>, opening: Opening = {}): T {
  return withProject(Workspace, records, caller, operation, opening);
}

/** Any project of a store, for a reader that is no conversation and writes nothing. */
export function workspaceOf(store: Store, project: string, now: number): Workspace {
  const records = readOnlyRecords(store);
  return new Workspace(records, new Config(store, records), readProject(store, project), now);
}
