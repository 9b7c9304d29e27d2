import { isOnTrunk, namesOfBranch } from "../git/refs.ts";
import { filesInHead, isIgnored } from "../git/tracking.ts";
import { foldNotes, type Note } from "../model/note.ts";
import { owns } from "../model/team.ts";
import type { Thread } from "../model/thread.ts";
import type { Stored, Threads } from "../store/threads.ts";

/** Enough for any branch that is still open, and few enough to read in every hook. */
const MAX_FOLDED = 1_000;

/** Decides where one author's writes go, so that only one branch ever edits a thread's file. */
export class Placement {
  /** Of the checkout that holds the store. Empty on a detached HEAD. */
  readonly branch: string;
  #committed?: { files?: Set<string> };
  #isOutsideGit?: boolean;

  constructor(readonly threads: Threads, readonly author: string) {
    this.branch = threads.store.repo?.branch ?? "";
  }

  get isOutsideGit(): boolean {
    const { store: { repo }, dir } = this.threads;
    return this.#isOutsideGit ??= !repo || isIgnored(repo, `${dir}/main.md`);
  }

  isInPlace(thread: Thread): boolean {
    const { store: { repo }, project: { mode } } = this.threads;
    // The commits that are still to come would conflict with an edit of the file.
    if (repo?.midway) return this.isOutsideGit;
    if (repo && mode === "solo" && isOnTrunk(repo)) return true;
    return (this.isOnItsBranch(thread) && owns(mode, thread, this.author)) || this.isOutsideGit;
  }

  isOnItsBranch({ branch }: Thread): boolean {
    return branch !== undefined && namesOfBranch(this.threads.store.repo).includes(branch);
  }

  /** This author's uncommitted notes on this branch, which the next note replaces. */
  drafts({ file, notes }: Stored): Note[] {
    const own = notes.filter(({ author, branch }) => author === this.author && branch === this.branch);
    return own.filter((note) => this.#isCommitted(file, note) === false);
  }

  /**
   * The file with its notes taken in, and those that must stay. An uncommitted note from another branch is that
   * branch's to commit, and the notes after it wait too, because their order matters.
   */
  fold({ file, notes }: Stored): Stored {
    const first = notes.findIndex((note) =>
      note.branch !== this.branch && !this.#isCommitted(file, note) && !this.isOutsideGit
    );
    const taken = first < 0 ? notes : notes.slice(0, first);
    const folded = [...file.folded, ...taken.map(({ id }) => id)].slice(-Math.max(MAX_FOLDED, taken.length));
    return {
      file: { ...foldNotes(file, taken, this.threads.project.mode), folded },
      notes: notes.slice(taken.length),
    };
  }

  /** Undefined if git can't say. */
  #isCommitted(thread: Thread, note: Note): boolean | undefined {
    const { store: { repo }, notes } = this.threads;
    this.#committed ??= { files: repo && filesInHead(repo, notes.dir) };
    return this.#committed.files?.has(notes.pathOf(thread.id, note.id));
  }
}
