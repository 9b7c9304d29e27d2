import { idFrom } from "../memory/ids.ts";
import { type Project, ROOT, type Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { chooseThread } from "../session/choose_thread.ts";
import {
  type Conversation,
  newConversation,
  placeOf,
  readConversation,
  writeConversation,
} from "../session/conversation.ts";
import { noteSeen } from "../session/delivered.ts";
import { endReceived, listWork, moveReceived } from "../session/handoff/listings.ts";
import { DEFAULT_OPTIONS, type Options } from "../session/options.ts";
import { noteHost } from "../session/processes.ts";
import { markSaved, measure, parkWork } from "../session/unsaved.ts";
import { Catalog } from "../store/cache/catalog.ts";
import { Config, ensureIgnores, type Measurement } from "../store/config.ts";
import { logFailure } from "../store/failures.ts";
import { writeCache } from "../store/local.ts";
import type { Store } from "../store/locate.ts";
import { projectIds, readProject } from "../store/projects.ts";
import { Threads } from "../store/threads.ts";
import { Problem } from "../util/problem.ts";
import { listWithin } from "../util/text.ts";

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
  readonly options: Options;
  #stored: string;

  constructor(readonly caller: Caller, readonly store: Store, readonly isLocked: boolean, opening: Opening) {
    const id = caller.agent ? `${caller.session}_${caller.agent}` : caller.session;
    const known = readConversation(store, id);
    this.#stored = JSON.stringify(known);
    // The status line may have made a record before the conversation's start was reported.
    const predecessor = caller.agent ? !known && caller.session : !known?.start.source && opening.predecessor;
    const before = predecessor && predecessor !== id ? readConversation(store, predecessor) : undefined;
    const conversation = this.conversation = !before && known ? known : newConversation(id ?? "", before);
    if (caller.options) conversation.options = { ...caller.options, areKnown: true };
    if (caller.host && !caller.agent) conversation.host = caller.host;
    if (caller.transcript && !caller.agent) conversation.transcript = caller.transcript;
    this.options = conversation.options.areKnown ? conversation.options : caller.defaults ?? DEFAULT_OPTIONS;
    this.config = new Config(store);
    this.project = readProject(store, opening.project ?? this.#projectId());
    this.threads = new Threads(store, this.project, isLocked);
    this.catalog = new Catalog(this.threads, isLocked);
    this.#settle();
  }

  get active(): Thread {
    return this.threads.find(this.conversation.thread) ?? this.threads.find(ROOT)!;
  }

  /** Makes a thread the conversation's own and, unless a subagent asks, the first choice of new conversations. */
  activate(id: string, { carriesWork = false } = {}): void {
    const { conversation } = this;
    const from = placeOf(conversation);
    const wasShown = ["", from].includes(conversation.shownPlace);
    if (conversation.thread !== id) Object.assign(conversation, { thread: id, shownText: "" });
    if (wasShown) conversation.shownPlace = placeOf(conversation);
    if (carriesWork) conversation.work.thread = this.keyOf(id);
    this.#moveWork(from);
    if (this.caller.agent || !this.isLocked) return;
    if (this.config.damage && !this.caller.session) throw this.config.damage;
    ensureIgnores(this.store, "config.json");
    this.config.remember(this.project.id, id, this.store.here?.branch);
  }

  /** A name for a thread that holds across projects. */
  keyOf(id: string): string {
    return `${this.project.id}/${id}`;
  }

  /** Restarts a thread's count of unsaved work, and ends any hand-off that this conversation was given for it. */
  markSaved(id: string): void {
    markSaved(this.conversation, this.keyOf(id), this.caller.gauge, this.caller.call);
    const only = {
      thread: this.keyOf(id),
      place: id === this.conversation.thread ? placeOf(this.conversation) : undefined,
    };
    if (this.caller.session) writeCache(() => endReceived(this.store, this.conversation.id, only));
  }

  /** Adds to this conversation's entry in the statistics. */
  record(measurement: Measurement): void {
    const { session: sessionId } = this.caller;
    if (!sessionId || !this.isLocked) return;
    writeCache(() => this.config.measure({ sessionId, projectId: this.project.id, ...measurement }));
  }

  /** Saves the conversation's state, and says whether it could. What the operation did stands either way. */
  close(): boolean {
    const { caller, conversation, store } = this;
    if (!caller.session || !this.isLocked) return false;
    try {
      listWork(store, conversation);
      const state = JSON.stringify(conversation);
      if (state !== this.#stored) writeConversation(store, conversation);
      this.#stored = state;
      if (this.seen.size) noteSeen(store, conversation.id, this.seen);
      if (caller.host && !caller.agent) {
        noteHost(store, caller.host, { session: caller.session, cwd: conversation.cwd });
      }
      return true;
    } catch (error) {
      logFailure(store, "saving the conversation's state", error);
      return false;
    }
  }

  /** What was done up to now stays with the thread that it was done on. */
  #moveWork(from: string): void {
    const { conversation, store } = this;
    const key = this.keyOf(conversation.thread);
    if (conversation.work.thread === key) {
      const to = placeOf(conversation);
      if (from !== to && this.isLocked) writeCache(() => moveReceived(store, conversation.id, from, to));
      return;
    }
    if (conversation.work.thread) measure(conversation, this.caller.gauge);
    parkWork(conversation, key);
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
    const [checkout, from] = [here?.top ?? root, placeOf(conversation)];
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
    this.#moveWork(from);
  }
}
