import { type Caller, directoriesOf } from "../session/caller.ts";
import { readConversation } from "../session/conversation.ts";
import { Session } from "../session/session.ts";
import { Config } from "../store/config.ts";
import { logFailure } from "../store/failures.ts";
import { findStore, hiddenStore, type Store, STORE_FOLDER } from "../store/locate.ts";
import { lock } from "../store/lock.ts";
import { projectIds, readProject } from "../store/projects.ts";
import { cacheOnlyRecords, type Records, writableRecords } from "../store/records.ts";
import { transaction } from "../store/transaction.ts";
import { entriesOf, ifReachable } from "../util/files.ts";
import { isReadOnly, Problem } from "../util/problem.ts";
import { listWithin } from "../util/text.ts";
import { chooseProject, settleThread } from "./active_thread.ts";
import { Overview } from "./overview.ts";

/** Readers go on without the lock rather than hold up a conversation; writers wait their turn. */
export const PATIENCE_MS = { read: 1_000, write: 30_000 };

export interface Opening {
  access?: "read" | "write";
  /** A project to move the conversation to. */
  project?: string;
  /** The conversation that this one continues, if it is new. */
  predecessor?: string;
}

export class NoProject extends Problem {
  /** `below` are the subfolders that have one. */
  constructor(below: readonly string[] = []) {
    super(
      "There is no ThreadMind project here.",
      below.length ? `Work in a folder that has one: ${listWithin(below, 200)}.` : "Start one with `project_create`.",
    );
  }
}

/** The caller's store, if it has a project. A caller that gives no directory is where it last was. */
export function storeOf(caller: Pick<Caller, "cwd" | "homes" | "session" | "store">): Store | undefined {
  if (caller.store) return caller.store;
  let store = findStore(directoriesOf(caller));
  const last = store && !caller.cwd && caller.session ? readConversation(store, caller.session)?.cwd : undefined;
  if (last && last !== store?.root) store = findStore([last, ...caller.homes]);
  return store && projectIds(store).length ? store : undefined;
}

export function requireStore(caller: Caller): Store {
  const store = storeOf(caller);
  if (!store) throw hiddenStore(directoriesOf(caller)) ?? new NoProject(foldersWithStore(directoriesOf(caller)[0]));
  return store;
}

function foldersWithStore(dir = "."): string[] {
  const names = ifReachable(dir, entriesOf)?.map(({ name }) => name) ?? [];
  return names.filter((name) => ifReachable(`${dir}/${name}/${STORE_FOLDER}`, Deno.statSync)).sort();
}

/** A write that fails is undone. A reader that can't have the lock gets records whose writes do nothing. */
export function underLock<T>(store: Store, access: "read" | "write", operation: (records: Records) => T): T {
  let release: () => void;
  try {
    release = lock(store, PATIENCE_MS[access]);
  } catch (error) {
    if (access === "write") throw error;
    // Where the lock can't be written, nor can the log.
    if (!isReadOnly(error)) logFailure(store, "taking the lock", error);
    return operation(cacheOnlyRecords(store));
  }
  try {
    return transaction(() => operation(writableRecords(store)));
  } finally {
    release();
  }
}

/** `Overview`, or `Workspace` for whoever needs more than is stored. */
export type Opener<O extends Overview> = new (...parts: ConstructorParameters<typeof Overview>) => O;

/** Runs an operation on the caller's project and conversation, for whoever has been through `underLock` already. */
export function withProject<O extends Overview, T>(
  Open: Opener<O>,
  records: Records,
  caller: Caller,
  operation: (project: O, session: Session) => T,
  opening: Opening = {},
): T {
  const { store } = records;
  const session = new Session(caller, records, opening.predecessor);
  const config = new Config(store, records);
  const project = new Open(
    records,
    config,
    readProject(store, opening.project ?? chooseProject(store, config, session)),
    session.now,
    session.state,
  );
  settleThread(project, session);
  const result = operation(project, session);
  session.close();
  return result;
}

/** Takes the lock as a reader, and runs an operation on the caller's project and conversation. */
export function readingProject<O extends Overview, T>(
  Open: Opener<O>,
  store: Store,
  caller: Caller,
  operation: (project: O, session: Session) => T,
): T {
  return underLock(store, "read", (records) => withProject(Open, records, caller, operation));
}
