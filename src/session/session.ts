import type { Store } from "../store/locate.ts";
import { readOnlyRecords, type Records } from "../store/records.ts";
import { digest, joinLines } from "../util/text.ts";
import type { Caller } from "./caller.ts";
import {
  type Conversation,
  conversationFile,
  type Delegation,
  type Delivery,
  isEcho,
  isJustAfter,
  lineageOf,
  newConversation,
  readConversation,
  recordOf,
} from "./conversation.ts";
import { Delivered, emptyDelivered } from "./delivered.ts";
import { type HandoffListing, listWork, markReceived, moveReceived, removeListings } from "./handoff/listings.ts";
import type { WindowReport } from "./host_traits.ts";
import { appendEntry, type Happening, hasEntriesOn } from "./journal/entries.ts";
import { NEW_METER, type Reading } from "./meter.ts";
import { DEFAULT_OPTIONS, type Options } from "./options.ts";
import { type Place, placeKey, threadKey } from "./place.ts";
import { noteProcess } from "./processes.ts";
import { afterCompaction, afterPrompt, type AtStop, atStop } from "./reminders.ts";
import { measure, parkWork } from "./unsaved.ts";
import { look, type Sighting } from "./watch.ts";
import { freshWork, withEdit } from "./work.ts";

export type StartCause = "startup" | "resume" | "fork" | "clear" | "compact";

const REMEMBERED_ENTRIES = 12;
const MAX_TASKS = 8;
const MAX_NOTICES = 5;
const MAX_CARRIED = 50;
const PROMPTS_PER_RULE = 5;
const MAX_DELEGATED = 20;

/**
 * One conversation, for the length of one operation. Its state changes only through these transitions. Without the
 * lock, or for a terminal, which is no conversation, they are made but never stored.
 */
export class Session {
  readonly store: Store;
  readonly records: Records;
  readonly options: Options;
  readonly now: number;
  readonly #state: Conversation;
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
    this.#state = state;
    this.options = state.options.areKnown ? state.options : caller.defaults ?? DEFAULT_OPTIONS;
  }

  get state(): Readonly<Conversation> {
    return this.#state;
  }

  get delivered(): Delivered {
    this.#delivered ??= new Delivered(this.records, this.#state.id);
    return this.#delivered;
  }

  /** Whether its state differs from what is stored. */
  get hasChanged(): boolean {
    return JSON.stringify(this.#state) !== this.#stored;
  }

  /** False for a script's run, whose last answer must stay its answer. */
  get isAttended(): boolean {
    return this.#state.attended !== "no";
  }

  /** The window that its percentages are of, in tokens. */
  get window(): number {
    return this.caller.host.window(this.#state.window, this.options.context_window);
  }

  /** What was done up to now stays with the thread that it was done on, unless it is carried along. */
  moveTo(place: Place, { carriesWork = false } = {}): void {
    const state = this.#state;
    const from = placeKey(state);
    Object.assign(state, place);
    if (carriesWork) {
      if (state.hasWords) this.did([{ kind: "carried", text: threadKey(place) }]);
      state.work.thread = threadKey(place);
    }
    if (state.work.thread !== threadKey(place)) {
      if (state.work.thread) this.measure();
      parkWork(state, threadKey(place), this.now);
    } else if (from !== placeKey(place)) moveReceived(this.records, state.id, from, placeKey(place));
  }

  /**
   * Says whether this is a new start, another `part` of the one just reported, or that one again from the other set of
   * hooks. The parts run at once, so any may come first.
   */
  started(cause: StartCause, part = 1): "new" | "part" | "echo" {
    const state = this.#state;
    const start = { source: cause, parts: [part], ...this.#delivery() };
    if (state.start.source === cause && isEcho(state.start, start)) return "echo";
    const { source, parts } = state.start;
    if (source === cause && isJustAfter(state.start, this.now) && parts.length && !parts.includes(part)) {
      parts.push(part);
      return "part";
    }
    state.start = start;
    state.hasEnded = false;
    // A resumed conversation still has all that it was given in its history.
    if (cause !== "resume") this.#emptyDelivered();
    // Now, so that the conversation which this process ran before no longer counts as running.
    this.#noteProcess();
    return "new";
  }

  /** History that we never measured isn't counted as unsaved; a fork has its original's count. */
  adoptedHistory(size: number | undefined, original?: Conversation): void {
    const state = this.#state;
    // That history shows its own work, and its tasks ended with its process.
    state.work = { ...state.work, isHidden: false, listedAt: "" };
    if (original) state.carries = lineageOf(original).slice(-MAX_CARRIED);
    state.tasks = [];
    if (state.meter.mark.kind) return;
    const known = size || this.caller.host.transcript?.latest(state.transcript).answer?.size || 0;
    state.meter = { size: known, answer: "", mark: { ...NEW_METER.mark, kind: known ? "settled" : "next" } };
    if (original?.work.thread !== state.work.thread) return;
    state.work = { ...original.work, listedAt: "", isHidden: false };
    state.forkOf = original.id;
    removeListings(this.records, ({ writer, thread }) => writer === original.id && thread === original.work.thread);
  }

  /** False if the other set of hooks has just supplied the brief. */
  briefed(): boolean {
    if (isEcho(this.#state.brief, this.#delivery())) return false;
    this.#state.brief = this.#delivery();
    return true;
  }

  /** Looks for a compaction that only the transcript shows. `offset` is a place there that is before it. */
  lookForCompaction({ isAtPrompt }: { isAtPrompt: boolean }): Sighting & { offset: number } {
    const state = this.#state;
    const reader = this.caller.host.transcript;
    const { offset } = state.watch;
    // History that was there before the first look was compacted before we gave anything.
    const seen = reader?.compactionAfter?.(state.transcript, offset || Infinity) ?? { offset };
    const size = isAtPrompt ? reader?.latest(state.transcript).answer?.prompt ?? 0 : 0;
    const [watch, sighting] = look(state.watch, seen, size >= (state.window.compactsAt || Infinity));
    state.watch = watch;
    return { ...sighting, offset };
  }

  /** `before` is a place in the transcript, if the compaction was found only afterwards. */
  compacted(before?: number): void {
    const state = this.#state;
    const { offset } = this.measure();
    state.meter.mark = { ...NEW_METER.mark, kind: "compaction", offset: before ?? offset };
    state.reminders = afterCompaction(state.reminders);
    state.work.isHidden = true;
    state.areWordsOwed = true;
  }

  /** A hand-off has come with these conversations' words. */
  wasOffered(conversations: readonly string[]): void {
    const { id, carries, offered } = this.#state;
    const fresh = conversations.filter((other) => other !== id && !carries.includes(other));
    this.#state.offered = [...new Set([...offered, ...fresh])].slice(-MAX_CARRIED);
  }

  carriedOn(): void {
    const state = this.#state;
    state.carries = [...state.carries, ...state.offered].slice(-MAX_CARRIED);
    state.offered = [];
    state.areWordsOwed = true;
  }

  turnedToSomethingElse(): void {
    const { id, offered } = this.#state;
    markReceived(this.records, id, { isUnrelated: true }, ({ writer }) => offered.includes(writer));
    this.#state.offered = [];
  }

  wasGivenWords(): void {
    this.#state.areWordsOwed = false;
  }

  /** False if it was asked within the last five prompts. */
  askedToSaveRule(): boolean {
    if (this.#state.quietFor) return false;
    this.#state.quietFor = PROMPTS_PER_RULE;
    return this.records.isWritable;
  }

  prompted(turn: string | undefined): void {
    const isRepeat = turn !== undefined && turn === this.#state.reminders.turn;
    if (!isRepeat) this.#state.quietFor = Math.max(0, this.#state.quietFor - 1);
    this.#state.reminders = afterPrompt(this.#state.reminders, turn);
    this.#state.lastStop.isOutdated = true;
    // Any that is still waiting was refused.
    this.#state.delegated = [];
  }

  delegated(delegation: Delegation): void {
    const others = this.#state.delegated.filter(({ call }) => !call || call !== delegation.call);
    this.#state.delegated = [...others, delegation].slice(-MAX_DELEGATED);
  }

  /** Subagents of one kind start in the order in which they were asked for. Returns the items about this one's task. */
  subagentStarted(type: string): string[] {
    const { delegated } = this.#state;
    const taken = delegated.find((each) => each.type === type) ?? delegated[0];
    this.#state.delegated = delegated.filter((each) => each !== taken);
    return taken?.items ?? [];
  }

  edited(path: string): void {
    this.#state.work = withEdit(this.#state.work, path);
  }

  /** Journals each once for each `id` of the host's. With no id, only an immediate repeat is taken for the same. */
  did(happenings: readonly Happening[], id = ""): void {
    const state = this.#state;
    for (const what of this.options.journal ? happenings : []) {
      const name = digest(id + JSON.stringify(what));
      if (state.journalled.slice(id ? 0 : -1).includes(name)) continue;
      state.journalled = [...state.journalled, name].slice(-REMEMBERED_ENTRIES);
      state.work.at = this.now;
      state.hasWords ||= what.kind === "prompt" || what.kind === "said";
      if (what.kind === "task") {
        const others = state.tasks.filter(({ task }) => task !== what.task);
        state.tasks = [...others, { task: what.task, text: what.text }].slice(-MAX_TASKS);
      }
      appendEntry(this.store, state.id, state.work.thread, what, this.now);
    }
  }

  tasksEnded(hasEnded: (task: string) => boolean): void {
    this.#state.tasks = this.#state.tasks.filter(({ task }) => !hasEnded(task));
  }

  /** Restarts a thread's count of unsaved work, and ends the work in any hand-off that this conversation was given for it. */
  saved(thread: string): void {
    const state = this.#state;
    const isActive = state.work.thread === thread;
    state.saves++;
    state.parked = state.parked.filter((each) => each.thread !== thread);
    const isMeant = (listing: HandoffListing): boolean =>
      listing.thread === thread || (isActive && listing.place === placeKey(state));
    markReceived(this.records, state.id, { isSaved: true }, isMeant);
    if (!isActive) return;
    const { answer, offset } = this.measure();
    state.work = freshWork(thread, this.now);
    // The answer that made the saving call may not be on record yet.
    if (answer && state.meter.mark.kind === "settled") {
      state.meter.mark = { kind: "save", offset, call: this.caller.call ?? "" };
    }
  }

  /** Measures the turn, and says which reminder is due, if any. */
  turnEnded(turn: Pick<AtStop, "turn" | "isContinuation" | "isOpen">): "interval" | "last" | undefined {
    const state = this.#state;
    const { answer } = this.measure();
    state.lastStop = { answer: answer?.id ?? "", isOutdated: false };
    if (!answer || !this.isAttended) return undefined;
    const { tokens: unsaved, edited, remindedAt } = state.work;
    const facts = { ...turn, size: answer.size, window: this.window, unsaved, hasEdits: edited.length > 0, remindedAt };
    const [reminders, kind] = atStop(state.reminders, facts, this.options);
    state.reminders = reminders;
    if (!kind) return undefined;
    state.work.remindedAt = unsaved;
    state.lastStop.isOutdated = this.options.reminders === "nudge";
    // A reminder whose state can't be stored would come again at every turn's end.
    return this.close() ? kind : undefined;
  }

  learntWindow({ model, compactsAt, inferred }: Partial<WindowReport>): void {
    const { window } = this.#state;
    window.model = model || window.model;
    window.compactsAt = compactsAt || window.compactsAt;
    window.inferred = inferred || window.inferred;
  }

  tellUser(line: string): void {
    this.#state.notices = [...this.#state.notices, line].slice(-MAX_NOTICES);
  }

  /** The waiting lines and then this one, each shown once. */
  noticesWith(last?: string): string | undefined {
    const waiting = this.records.isWritable ? this.#state.notices : [];
    this.#state.notices = [];
    return joinLines(...waiting, last) || undefined;
  }

  drewStatusLine(): void {
    this.#state.hasStatusLine = true;
  }

  ended(): void {
    this.#state.hasEnded = true;
    // A prompt that came while the lock was busy is only in the journal.
    this.#state.hasWords ||= hasEntriesOn(this.store, this.#state.id, this.now);
  }

  /** Brings the count of unsaved work up to date from the transcript. */
  measure(): Reading {
    return measure(this.#state, this.caller.host.transcript);
  }

  /** Stores the state, and says whether it could. What the operation did stands either way. */
  close(): boolean {
    const state = this.#state;
    // Work is listed as soon as it begins, because a crash gives no notice.
    if (this.isAttended && (state.work.at || state.hasWords) && state.work.listedAt !== placeKey(state)) {
      state.work.listedAt = placeKey(state);
      listWork(this.records, state.id, state.work.thread, state.work.listedAt);
    }
    this.#noteProcess();
    const text = JSON.stringify(state);
    if (text !== this.#stored && !this.records.write(conversationFile(state.id), recordOf(state))) return false;
    this.#stored = text;
    return this.records.isWritable;
  }

  #emptyDelivered(): void {
    emptyDelivered(this.records, this.#state.id);
    this.#delivered = undefined;
  }

  #delivery(): Delivery {
    return { at: this.now, byPlugin: this.caller.isPlugin ?? false };
  }

  #noteProcess(): void {
    const { pid, subagent } = this.caller;
    if (pid && !subagent) noteProcess(this.records, pid, { session: this.#state.id, cwd: this.#state.cwd });
  }
}
