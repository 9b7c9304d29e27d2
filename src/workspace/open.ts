import { type Caller, directoriesOf } from "../session/caller.ts";
import { readConversation } from "../session/conversation.ts";
import { logFailure } from "../store/failures.ts";
import { findStore, type Store } from "../store/locate.ts";
import { lock } from "../store/lock.ts";
import { projectIds } from "../store/projects.ts";
import { Problem } from "../util/problem.ts";
import { type Opening, Scope } from "./workspace.ts";

/** Readers go on without the lock rather than hold up a conversation; writers wait their turn. */
const PATIENCE_MS = { read: 1_000, write: 30_000 };

export class NoProject extends Problem {
  constructor() {
    super("There is no ThreadMind project here.", "Start one with `project_create`.");
  }
}

/** The caller's store, if it has a project. A caller that gives no directory is where it last was. */
export function storeOf(caller: Caller): Store | undefined {
  let store = findStore(directoriesOf(caller));
  const last = store && !caller.cwd && caller.session ? readConversation(store, caller.session)?.cwd : undefined;
  if (last && last !== store?.root) store = findStore([last, ...caller.homes]);
  return store && projectIds(store).length ? store : undefined;
}

export function requireStore(caller: Caller): Store {
  const store = storeOf(caller);
  if (!store) throw new NoProject();
  return store;
}

export function inScope<T>(caller: Caller, operation: (scope: Scope) => T, opening: Opening = {}): T {
  return inStore(requireStore(caller), caller, operation, opening);
}

export function inStore<T>(store: Store, caller: Caller, operation: (scope: Scope) => T, opening: Opening = {}): T {
  return underLock(store, opening.access ?? "read", (isLocked) => {
    const scope = new Scope(caller, store, isLocked, opening);
    const result = operation(scope);
    scope.close();
    return result;
  });
}

export function underLock<T>(store: Store, access: "read" | "write", operation: (isLocked: boolean) => T): T {
  let release: (() => void) | undefined;
  try {
    release = lock(store, PATIENCE_MS[access]);
  } catch (error) {
    if (access === "write") throw error;
    logFailure(store, "taking the lock", error);
  }
  try {
    return operation(release !== undefined);
  } finally {
    release?.();
  }
}

/** For hooks, which do nothing where there is no project. */
export function ifProject<T>(caller: Caller, operation: (scope: Scope) => T): T | undefined {
  const store = storeOf(caller);
  return store && inStore(store, caller, operation);
}
