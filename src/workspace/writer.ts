import { filesInHead, isUntracked } from "../git/tracking.ts";
import { checkSummary } from "../model/limits.ts";
import { applyNotes, type Change, changeBetween, foldNotes, isEmpty, type Note, OPEN_NOTE } from "../model/note.ts";
import type { Undoes } from "../model/repeats.ts";
import { checkChange, checkOwner, othersItemsLost, owns } from "../model/team.ts";
import { ROOT, type Thread, type ThreadHeader } from "../model/thread.ts";
import type { Caller } from "../session/caller.ts";
import type { Session } from "../session/session.ts";
import { authorOf } from "../store/author.ts";
import { ensureIgnores } from "../store/config.ts";
import { readRaw, removeStored, writeStored } from "../store/files.ts";
import { keepVersion } from "../store/history.ts";
import { noteAuthor } from "../store/known_author.ts";
import { migrate } from "../store/legacy/migrate.ts";
import { shownPath } from "../store/locate.ts";
import { noteId, timeInId } from "../store/note_file.ts";
import { expireHourly } from "../store/retention.ts";
import { noteRules } from "../store/shared_rules.ts";
import { isSameState, renderThread } from "../store/thread_file.ts";
import type { Stored } from "../store/threads.ts";
import { statOf } from "../util/files.ts";
import { Problem, refusalFor } from "../util/problem.ts";
import { joinLines } from "../util/text.ts";
import { isoTime } from "../util/time.ts";
import { NoProject, requireStore, storeOf } from "./access.ts";
import { inProject, withoutProject } from "./open.ts";
import { Placement } from "./placement.ts";
import { keepingStrictRules } from "./strict_rules.ts";
import { hasSameItems, isSpokenFor, undoesIn, withOriginals, withOthersSaves } from "./undoing.ts";
import type { Workspace } from "./workspace.ts";

/** The one way in which an operation changes a thread. */
export class Writer {
  /** What the reply should say besides the operation's own result. */
  readonly remarks: string[] = [];
  #isPrepared = false;

  readonly placement: Placement;

  constructor(readonly workspace: Workspace, readonly author: string, readonly now: number) {
    this.placement = new Placement(workspace.threads, author);
  }

  #check(wanted: Thread, undoes?: Undoes): void {
    const before = this.#viewOf(wanted.id);
    const thread = before && undoes ? withOthersSaves(before, wanted, undoes) : wanted;
    const { mode } = this.workspace.project;
    // The catalog may have to be built, so it is asked only where it matters.
    const losesOthers = before && othersItemsLost(mode, before, thread, this.author).length > 0;
    const facts = losesOthers ? this.workspace.catalog.find(thread.id) : undefined;
    if (before && !before.damage) checkChange(mode, before, thread, this.author, facts);
    else if (!before) checkOwner(mode, thread, this.author, "restore it");
    checkSummary(thread, before);
  }

  /**
   * Writes a new or changed thread, and returns a line that names the file; undefined if nothing differs. `replacing`
   * names the sections that are meant to replace whatever another branch puts there. What `undoes` names is added or
   * taken out only if nobody else has done the same as is being undone.
   */
  put(thread: Thread, replacing: readonly string[] = [], undoes?: Undoes): string | undefined {
    const { store, threads } = this.workspace;
    const before = this.#viewOf(thread.id);
    if (before && !before.damage && isSameState(before, thread)) return undefined;
    this.#check(thread, undoes);
    this.#prepare();
    const stored = before?.damage ? undefined : threads.stored(thread.id);
    const after = { ...thread, updatedAt: isoTime(this.now) };
    const path = !stored
      ? this.putFile(after)
      : this.placement.isInPlace(stored.file) && this.#putInPlace(stored, before!, after, replacing, undoes) ||
        this.#putNote(stored, before!, after, replacing, undoes);
    if (!path) return undefined;
    if (thread.id === ROOT && !this.placement.isOutsideGit) {
      const { summary } = undoes ? threads.find(ROOT)! : thread;
      noteRules(this.workspace.records, threads, before?.summary ?? [], summary, this.now);
    }
    if (!statOf(path)) return `Removed ${shownPath(store, path)}, which had nothing left to say.`;
    const isNew = store.repo && isUntracked(store.repo, path);
    return `Wrote ${shownPath(store, path)}${isNew ? " (new to git: commit it with the work)" : ""}.`;
  }

  /** Deletes threads, children before their parents. */
  remove(doomed: readonly Thread[]): void {
    for (const thread of doomed) checkOwner(this.workspace.project.mode, thread, this.author, "delete it");
    this.#prepare();
    const { store: { repo }, threads } = this.workspace;
    const committed = repo && filesInHead(repo, threads.dir);
    const { byFile = [], byNote = [] } = Object.groupBy(doomed.toReversed(), (thread) => {
      const isUncommitted = committed?.has(threads.pathOf(thread.id)) === false;
      return isUncommitted || this.placement.isInPlace(thread) ? "byFile" : "byNote";
    });
    for (const thread of byNote) this.put({ ...thread, isDeleted: true });
    const ids = byFile.map(({ id }) => id);
    for (const id of ids) this.#keep(id);
    for (const id of ids) this.#removeFile(id);
    this.workspace.changed();
  }

  /** Changes what no note can, or what anyone may, in the thread's own file. Its notes are folded as far as they can be. */
  putHeader(id: string, fields: Partial<ThreadHeader>): string {
    const { store, threads } = this.workspace;
    if (store.repo?.midway) throw new Problem(`That can't be done during a ${store.repo.midway}.`, "Finish it first.");
    const { file } = this.placement.fold(threads.stored(id)!);
    const now = isoTime(this.now);
    const setAt = fields.status ? { ...file.setAt, status: now } : file.setAt;
    return `Wrote ${shownPath(store, this.putFile({ ...file, ...fields, setAt, updatedAt: now }))}.`;
  }

  /** Writes a thread's file as given, wherever we are, and deletes the notes that it has taken in. */
  putFile(thread: Thread): string {
    this.#prepare();
    const { store, threads } = this.workspace;
    const path = threads.pathOf(thread.id);
    const folded = new Set(thread.folded);
    this.#recording(thread, () => {
      if (thread.isDeleted) return this.#removeFile(thread.id);
      writeStored(store, path, renderThread(thread));
      for (const note of threads.notes.files(thread.id)) if (folded.has(note.id)) removeStored(store, note.path);
    });
    return path;
  }

  /** Undefined if a note that has to stay would undo a part of the change. */
  #putInPlace(
    stored: Stored,
    before: Thread,
    after: Thread,
    replacing: readonly string[],
    undoes?: Undoes,
  ): string | undefined {
    const { mode } = this.workspace.project;
    const { file, notes } = this.placement.fold(stored);
    const note = this.#noteOf(stored, { ...changeBetween(before, after, replacing), undoes });
    // Folding works out the whole summary once more, which most saves can do without.
    const changed = (file.repeats.length ? foldNotes : applyNotes)(file, [note], mode);
    if (!notes.length) {
      // A renamed branch takes its thread along.
      const branch = this.placement.isOnItsBranch(after) ? this.placement.branch : after.branch;
      const { summary } = undoes && !hasSameItems(changed, after) ? changed : after;
      const { setAt, repeats } = changed;
      return this.putFile({ ...after, summary, branch, folded: file.folded, setAt, repeats });
    }
    // Until that note is folded, its items are read last.
    const undone = { ...changeBetween(applyNotes(changed, notes, mode), after), layout: undefined };
    return isEmpty(undone) ? this.putFile(changed) : undefined;
  }

  /** Undefined for a change that a note can't express, such as a new title. */
  #putNote(
    stored: Stored,
    before: Thread,
    after: Thread,
    replacing: readonly string[],
    undoes?: Undoes,
  ): string | undefined {
    if (isEmpty(changeBetween(before, after, replacing))) return undefined;
    const { store, threads, project } = this.workspace;
    const { drafts, base } = this.#replaceableDrafts(stored, before);
    const wanted = undoes ? withOriginals(after, base, undoes) : after;
    const change = changeBetween(base, wanted, [...drafts.flatMap(({ replaces }) => replaces), ...replacing]);
    if (!owns(project.mode, base, this.author)) change.replaces = [];
    change.undoes = undoesIn(change, base, drafts, undoes);
    const note = this.#noteOf(stored, change);
    if (othersItemsLost(project.mode, base, after, this.author).length) note.id += OPEN_NOTE;
    const [path, ...replaced] = [note, ...drafts].map(({ id }) => threads.notes.pathOf(after.id, id));
    this.#recording(after, () => {
      // The new note first, so that a crash in between loses nothing that was acknowledged.
      if (!isEmpty(change)) threads.notes.write(after.id, note);
      for (const old of replaced) removeStored(store, old);
    });
    return isEmpty(change) ? replaced[0] : path;
  }

  /** The drafts that the next note takes the place of, and the thread without them. */
  #replaceableDrafts(stored: Stored, before: Thread): { drafts: Note[]; base: Thread } {
    const drafts = this.placement.drafts(stored);
    const others = stored.notes.filter((note) => !drafts.includes(note));
    const base = drafts.length ? applyNotes(stored.file, others, this.workspace.project.mode) : before;
    return drafts.every((draft) => isSpokenFor(draft, base, before)) ? { drafts, base } : { drafts: [], base: before };
  }

  #noteOf({ file, notes }: Stored, change: Change): Note {
    const time = this.workspace.threads.notes.nextTime(this.now, [
      ...file.folded.map(timeInId),
      ...notes.map(({ at }) => at),
      ...Object.values(file.setAt),
    ]);
    const { author, branch } = this.placement;
    return { ...change, id: noteId(time), at: new Date(time).toISOString(), author, branch };
  }

  /** Its notes go with it, apart from any that are another branch's to commit. */
  #removeFile(id: string): void {
    const { store, threads } = this.workspace;
    const staying = this.placement.fold(threads.stored(id)!).notes.map((note) => note.id);
    removeStored(store, threads.pathOf(id));
    for (const note of threads.notes.files(id)) if (!staying.includes(note.id)) removeStored(store, note.path);
  }

  /** As readers have it, or would if a note hadn't deleted it. */
  #viewOf(id: string): Thread | undefined {
    const { threads, project } = this.workspace;
    const stored = threads.stored(id);
    return threads.find(id) ?? (stored && applyNotes(stored.file, stored.notes, project.mode));
  }

  /** History gets what a write replaces and what it writes, before it is made. */
  #recording(thread: Thread, write: () => void): void {
    const { store, project } = this.workspace;
    this.#keep(thread.id);
    if (!thread.isDeleted) keepVersion(store, project.id, thread.id, renderThread(thread), this.now);
    write();
    this.workspace.changed();
  }

  #keep(id: string): void {
    const { store, threads, project } = this.workspace;
    const text = threads.stored(id)?.notes.length
      ? renderThread(this.#viewOf(id)!)
      : readRaw(store, threads.pathOf(id));
    if (text !== undefined) keepVersion(store, project.id, id, text, this.now);
  }

  #prepare(): void {
    if (this.#isPrepared) return;
    const { store, threads, project } = this.workspace;
    if (project.isAbsent) throw new NoProject();
    if (project.damage) throw refusalFor(project.damage);
    ensureIgnores(store);
    const upgrade = migrate(threads, this.now);
    if (upgrade) this.remarks.push(upgrade);
    this.#isPrepared = true;
  }
}

/** Runs an operation that may write, and adds the writer's remarks to its reply. */
export async function writing(
  caller: Caller,
  operation: (writer: Writer, session: Session) => string,
  { needsProject = true } = {},
): Promise<string> {
  const store = needsProject ? requireStore(caller) : storeOf(caller);
  const author = store ? await authorOf(store) : "";
  // Found again, because the branch may have changed during the wait.
  return (store ? inProject : withoutProject)(caller, (workspace, session) => {
    const writer = new Writer(workspace, author, session.now);
    const reply = keepingStrictRules(workspace, session, () => operation(writer, session));
    expireHourly(workspace.records, session.now);
    noteAuthor(workspace.records, author);
    return joinLines(...writer.remarks, reply);
  }, { access: "write" });
}

/** Who the caller's writes would be by. */
export async function authorIn(caller: Caller): Promise<string> {
  const store = storeOf(caller);
  return store ? await authorOf(store) : "";
}
