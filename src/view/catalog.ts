import { fileStem } from "../model/ids.ts";
import { type Project, ROOT, type ThreadFacts } from "../model/thread.ts";
import { lineage } from "../model/tree.ts";
import type { Source } from "../model/view.ts";
import type { MemoryFolder } from "../store/locate.ts";
import { personalFolder } from "../store/personal/folder.ts";
import { areAsStamped, type FileStamp, hasSettled, type Watched } from "../store/stamp.ts";
import { compare, digest } from "../util/text.ts";
import { dayOf } from "../util/time.ts";

/** A thread as it was when its file and its notes had this stamp. */
export interface CataloguedThread extends ThreadFacts, FileStamp {
  notes?: string[];
}

/** Another store's thread that is read beside the project. Its stamp is of these files. */
export interface CataloguedNeighbour extends CataloguedThread {
  kind: "included" | "personal";
  name: string;
  files: string[];
  faults: string[];
}

/** What is stored of a project, apart from its threads' items. */
export interface StoredCatalog {
  /** The oldest first, by their latest save. */
  threads: CataloguedThread[];
  /** Other branches' rules. */
  others: Source[];
  neighbours: CataloguedNeighbour[];
  /** All that it was made from besides the threads' files: their folders, git's refs, other checkouts. */
  watched: Watched[];
  /** And what is not watched: the mode, the includes, whose memory is read, the branch and the day. */
  occasion: string;
  /** Differs whenever the same files might be read differently. */
  edition: string;
  /** Differs whenever what holds might. */
  version: string;
  /** Why git could not be asked what has landed. */
  gitFault?: string;
}

/** A project's threads, for the questions that would otherwise make a hook read them all. */
export class Catalog {
  #byId?: Map<string, CataloguedThread>;

  constructor(readonly stored: StoredCatalog, readonly dir: string) {}

  get threads(): readonly CataloguedThread[] {
    return this.stored.threads;
  }

  /** With more threads, looking at each file at every tool call would be felt. A prompt always looks. */
  get isSmall(): boolean {
    return this.threads.length <= 100;
  }

  get root(): CataloguedThread {
    return this.find(ROOT)!;
  }

  find(id: string): CataloguedThread | undefined {
    this.#byId ??= new Map(this.threads.map((thread) => [thread.id, thread]));
    return this.#byId.get(id);
  }

  hasLanded({ id }: { id: string }): boolean {
    return this.find(id)?.hasLanded ?? false;
  }

  /** From the root down to a thread. */
  chainOf(id: string): CataloguedThread[] {
    return lineage(this.find(id) ?? this.root, (parent) => this.find(parent)).chain;
  }

  oldestOpenOn(branch: string): CataloguedThread | undefined {
    return this.threads.filter((thread) => thread.branch === branch && thread.status === "active")
      .sort((a, b) => compare(a.createdAt, b.createdAt) || compare(a.id, b.id))[0];
  }

  /** Git and most editors replace a file, which changes its folder. This misses only a file that was written in place. */
  isCurrent(occasion: string): boolean {
    return this.stored.occasion === occasion &&
      this.stored.watched.every((each) => areAsStamped(each.paths, each));
  }

  /** Whether these threads' files and notes are as they were. By default, every thread's and every neighbour's. */
  areUnchanged(threads: readonly CataloguedThread[] = [...this.threads, ...this.stored.neighbours]): boolean {
    return threads.every((thread) => areAsStamped(this.filesOf(thread), thread));
  }

  /**
   * This catalog for when its files, which had only just changed, are old enough for their stamps alone to tell. Until
   * then each look reads them. Undefined if there are none, or one is still too new, or has changed.
   */
  settled(): StoredCatalog | undefined {
    const { threads, neighbours } = this.stored;
    const racy = [...threads, ...neighbours].filter(({ isRacy }) => isRacy);
    if (!racy.length || !racy.every((thread) => hasSettled(this.filesOf(thread), thread))) return undefined;
    const calm = <T extends FileStamp>(thread: T): T => ({ ...thread, isRacy: undefined });
    return { ...this.stored, threads: threads.map(calm), neighbours: neighbours.map(calm) };
  }

  filesOf(thread: CataloguedThread | CataloguedNeighbour): string[] {
    return "files" in thread ? thread.files : [`${this.dir}/${fileStem(thread.id)}.md`, ...thread.notes ?? []];
  }

  /** What is wrong with the memories beside the project, a line each. */
  get neighbourFaults(): string[] {
    return this.stored.neighbours.flatMap(({ id, faults }) =>
      faults.map((fault) => `Not all of "${id}" is loaded. ${fault}`)
    );
  }
}

/** The cache of the catalog of the threads in this folder. It has no stamp, since it says itself what it depends on. */
export function catalogName(dir: string): string {
  return `catalog-${digest(dir)}`;
}

export function occasionOf({ repo }: MemoryFolder, project: Project, now: number): string {
  return [project.mode, project.includes, personalFolder(), repo?.branch, repo?.midway, dayOf(now)].join(" ");
}
