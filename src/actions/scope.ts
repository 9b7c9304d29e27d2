import { idFrom } from "../memory/ids.ts";
import { Problem } from "../memory/problem.ts";
import { listWithin } from "../memory/text.ts";
import { type Project, ROOT, type Thread } from "../memory/thread.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { chooseThread } from "../session/choose_thread.ts";
import { type Conversation, newConversation, readConversation, writeConversation } from "../session/conversation.ts";
import { noteHost } from "../session/hosts.ts";
import { noteSeen } from "../session/seen.ts";
import { Catalog } from "../store/catalog.ts";
import { Config, ensureIgnores } from "../store/config.ts";
import { logFailure } from "../store/failures.ts";
import { findStore, type Store } from "../store/locate.ts";
import { lock } from "../store/lock.ts";
import { projectIds, readProject } from "../store/projects.ts";
import { Threads } from "../store/threads.ts";

/** Readers go on without the lock rather than hold up a conversation; writers wait their turn. */
const PATIENCE_MS = { read: 1_000, write: 30_000 };

export class NoProject extends Problem {
  constructor() {
    super("There is no ThreadMind project here.", "Start one with `project_create`.");
  }
}

export interface Opening {
  access?: "read" | "write";
  /** A project to move the conversation to. */
  project?: string;
  /** The conversation that this one continues, if it is new. */
  predecessor?: string;
}

/** What one operation works with: a store, under its lock, and the caller's conversation, project and thread. */
export class Scope {
  readonly config: Config;
  readonly conversation: Conversation;
  readonly project: Project;
  readonly threads: Threads;
  readonly catalog: Catalog;
  /** By thread, the items that this operation has let the conversation see. */
  readonly seen: Map<string, Iterable<string>> = new Map();
  readonly #stored: string;

  constructor(readonly caller: Caller, readonly store: Store, readonly isLocked: boolean, opening: Opening) {
    const id = caller.agent ? `${caller.session}_${caller.agent}` : caller.session;
    const known = id === undefined ? undefined : readConversation(store, id);
    this.#stored = JSON.stringify(known);
    this.conversation = known ?? continuing(store, id ?? "", caller.agent ? caller.session : opening.predecessor);
    this.config = new Config(store);
    this.project = readProject(store, opening.project ?? this.#projectId());
    this.threads = new Threads(store, this.project);
    this.catalog = new Catalog(this.threads, isLocked);
    this.#settle();
  }

  get active(): Thread {
    return this.threads.find(this.conversation.thread) ?? this.threads.find(ROOT)!;
  }

  /** Makes a thread the conversation's own and, unless a subagent asks, the first choice of new conversations. */
  activate(id: string): void {
    this.conversation.thread = id;
    if (this.caller.agent || !this.isLocked) return;
    if (this.config.damage && !this.caller.session) throw this.config.damage;
    ensureIgnores(this.store, "config.json");
    this.config.remember(this.project.id, id, this.store.here?.branch);
  }

  /** A name for a thread that holds across projects. */
  keyOf(id: string): string {
    return `${this.project.id}/${id}`;
  }

  /** Saves the conversation's state. What the operation did stands even if this fails. */
  close(): void {
    const { caller, conversation, store } = this;
    if (!caller.session || !this.isLocked) return;
    try {
      if (JSON.stringify(conversation) !== this.#stored) writeConversation(store, conversation);
      if (this.seen.size) noteSeen(store, conversation.id, this.seen);
      if (caller.host && !caller.agent) {
        noteHost(store, caller.host, { session: caller.session, cwd: conversation.cwd });
      }
    } catch (error) {
      logFailure(store, "saving the conversation's state", error);
    }
  }

  #projectId(): string {
    const ids = projectIds(this.store);
    const configured = this.config.text("activeProjectId");
    const wanted = [this.conversation.project, configured === undefined ? "" : idFrom(configured)];
    const id = wanted.find((id) => ids.includes(id)) ?? (ids.length === 1 ? ids[0] : undefined);
    if (id) return id;
    throw new Problem(`No project is selected. There are: ${listWithin(ids, 600)}.`, "Choose with `project_switch`.");
  }

  /** Keeps the conversation's thread, unless it is gone or the branch, checkout or project has changed. */
  #settle(): void {
    const { conversation, config, project, store: { here, root } } = this;
    const checkout = here?.top ?? root;
    // A detached HEAD, as during a rebase, keeps the thread, even while the thread's file isn't there.
    const isDetached = here !== undefined && !here.branch && conversation.checkout === checkout;
    const branch = isDetached ? conversation.branch : here?.branch ?? "";
    const isSameProject = conversation.project === project.id;
    const isSamePlace = isSameProject && conversation.checkout === checkout && conversation.branch === branch;
    if (!isSamePlace || !(isDetached || this.threads.find(conversation.thread))) {
      const isConfigured = idFrom(config.text("activeProjectId") ?? project.id) === project.id;
      conversation.thread = chooseThread({
        branch: branch || undefined,
        recentHere: config.threadOn(project.id, branch),
        recent: isSameProject ? conversation.thread : isConfigured ? config.text("activeThreadId") : undefined,
        find: (id) => this.threads.find(id),
        oldestOpenOn: (name) => this.catalog.oldestOpenOn(name),
      });
    }
    Object.assign(conversation, { project: project.id, checkout, branch, cwd: this.caller.cwd ?? conversation.cwd });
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

function continuing(store: Store, id: string, predecessor: string | undefined): Conversation {
  const before = predecessor ? readConversation(store, predecessor) : undefined;
  if (!before) return newConversation(id);
  const { cwd, project, thread, checkout, branch } = before;
  return { ...newConversation(id), cwd, project, thread, checkout, branch };
}
