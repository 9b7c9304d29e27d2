import type { Store } from "../store/locate.ts";
import { readOnlyRecords, type Records } from "../store/records.ts";
import type { Caller } from "./caller.ts";
import { type Conversation, conversationFile, newConversation, readConversation, recordOf } from "./conversation.ts";
import { Delivered, emptyDelivered } from "./delivered.ts";
import type { Revocation } from "./delivery_log.ts";
import { listWork } from "./handoff/listings.ts";
import type { Reading } from "./meter.ts";
import { DEFAULT_OPTIONS, type Options } from "./options.ts";
import { placeKey } from "./place.ts";
import { noteProcess } from "./processes.ts";
import { measure } from "./unsaved.ts";

/**
 * One conversation, for the length of one operation. Its state changes only through the transitions in this folder.
 * Without the lock, or for a terminal, which is no conversation, they are made but never stored.
 */
export class Session {
  readonly store: Store;
  readonly records: Records;
  readonly options: Options;
  readonly now: number;
  /** Its state, for the transitions in this folder to change. */
  readonly draft: Conversation;
  #stored: string;
  #delivered?: Delivered;

  /** `predecessor` is the conversation that this one continues, if it is new. */
  constructor(readonly caller: Caller, records: Records, predecessor?: string) {
    const { store } = records;
    this.store = store;
    this.records = caller.session ? records : readOnlyRecords(store);
    this.now = caller.clock();
    const id = caller.subagent ? `${caller.session}_${caller.subagent}` : caller.session ?? "";
    const known = readConversation(store, id);
    this.#stored = known ? JSON.stringify(known) : "";
    // The status line may have made a record before the conversation's start was reported.
    const origin = caller.subagent ? !known && caller.session : !known?.start.source && predecessor;
    const before = origin && origin !== id ? readConversation(store, origin) : undefined;
    const state = !before && known ? known : newConversation(id, before);
    if (before && caller.subagent) state.taskItems = before.taskItems;
    if (caller.options) state.options = { ...caller.options, areKnown: true };
    if (caller.isHooked) state.hostName = caller.host.name;
    const { attendance } = caller;
    if (caller.isHooked && attendance && !(attendance.isGuess && state.attended)) {
      state.attended = attendance.isAttended ? "yes" : "no";
    }
    if (!caller.subagent) {
      state.pid = caller.pid ?? state.pid;
      state.transcript = caller.transcript ?? state.transcript;
    }
    state.cwd = caller.cwd ?? state.cwd;
    this.draft = state;
    this.options = state.options.areKnown ? state.options : caller.defaults?.() ?? DEFAULT_OPTIONS;
  }

  get state(): Readonly<Conversation> {
    return this.draft;
  }

  get delivered(): Delivered {
    this.#delivered ??= new Delivered(this.records, this.draft.id, {
      at: this.now,
      isTentative: this.caller.mayLoseContext,
    });
    return this.#delivered;
  }

  /** Whether its state differs from what is stored. */
  get hasChanged(): boolean {
    return JSON.stringify(this.draft) !== this.#stored;
  }

  /** False for a script's run, whose last answer must stay its answer. */
  get isAttended(): boolean {
    return this.draft.attended !== "no";
  }

  /** The window that its percentages are of, in tokens. */
  get window(): number {
    return this.caller.host.window(this.draft.window, this.options.context_window);
  }

  /** Brings the count of unsaved work up to date. */
  measure(): Reading {
    return measure(this.draft, this.caller.host.transcript, this.caller.latestAnswer);
  }

  /** Stores the state, and says whether it could. What the operation did stands either way. */
  close(): boolean {
    const state = this.draft;
    // Work is listed as soon as it begins, because a crash gives no notice.
    if (this.isAttended && (state.work.at || state.hasWords) && state.work.listedAt !== placeKey(state)) {
      state.work.listedAt = placeKey(state);
      listWork(this.records, state.id, state.work.thread, state.work.listedAt);
    }
    this.noteProcess();
    const text = JSON.stringify(state);
    if (text !== this.#stored && !this.records.write(conversationFile(state.id), recordOf(state))) return false;
    this.#stored = text;
    return this.records.isWritable;
  }

  emptyDelivered(): void {
    emptyDelivered(this.records, this.draft.id);
    this.#delivered = undefined;
  }

  /** What the model has lost, or may have, is owed again. */
  revoke(what: Revocation): void {
    const { hadWords } = this.delivered.revoke(what);
    this.draft.areWordsOwed ||= hadWords;
    this.#delivered = undefined;
  }

  noteProcess(): void {
    const { pid, subagent } = this.caller;
    if (pid && !subagent) noteProcess(this.records, pid, { session: this.draft.id, cwd: this.draft.cwd });
  }
}
