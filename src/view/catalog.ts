import { isId } from "../model/ids.ts";
import { ROOT, type Status, type Thread } from "../model/thread.ts";
import { compare, digest } from "../util/text.ts";
import { oldFilePath } from "../store/legacy/old_tree.ts";
import { readLocal } from "../store/local.ts";
import type { Threads } from "../store/threads.ts";
import { stampOf } from "../store/stamp.ts";

/** A thread that a question about branches or abandonment may be about. */
export interface Catalogued {
  id: string;
  parentId: string;
  status: Status;
  branch: string;
}

const MAX_WATCHED = 100;

/**
 * A cache for the questions that would otherwise make a hook read every thread: which threads are linked to a branch,
 * and which were abandoned. It is a stamp, a line of watched ids, and a row for each such thread. Git, our own writes
 * and most editors change the folder's time; while the store is small, each file's time is watched too, for editors
 * that write in place.
 */
export class Catalog {
  readonly #threads: Threads;
  readonly #name: string;
  #current?: { stamp: string; rows: string };

  constructor(threads: Threads) {
    this.#threads = threads;
    this.#name = `cache/linked-${digest(threads.dir)}`;
  }

  /** Differs whenever a thread's file or note may have changed. */
  get stamp(): string {
    return this.#load().stamp;
  }

  oldestOpenOn(branch: string): Thread | undefined {
    return this.#lookUp(keyOf("active", branch), (rows) => rows.slice(0, 1))[0];
  }

  /** The latest first. */
  abandonedUnder(parent: string, most = Infinity): Thread[] {
    return this.#lookUp(keyOf("abandoned", parent), (rows) => rows.slice(-most).reverse());
  }

  /** Every thread that is abandoned, or linked to a branch and not merged. */
  all(): Catalogued[] {
    return this.#load().rows.split("\n").filter(Boolean).map((row) => {
      const [status, name, , parentId, id] = row.split("\t") as [Status, string, string, string, string];
      return { id, parentId, status, branch: status === "abandoned" ? "" : JSON.parse(name) };
    });
  }

  get hasLinked(): boolean {
    return /\n(?:active|done)\t/.test(this.#load().rows);
  }

  /** Makes a write that affects only these threads, and keeps the cache valid across it. */
  across(ids: readonly string[], write: () => void): void {
    const cached = this.#read();
    write();
    this.#threads.refresh();
    this.#current = undefined;
    if (!cached) return;
    const changed = new Set(ids);
    const others = cached.rows.split("\n").filter((row) => row && !changed.has(idIn(row)));
    const watched = watchable(cached.watched.length ? [...new Set([...cached.watched, ...ids])] : []);
    this.#write(watched, [...others, ...ids.flatMap((id) => rowOf(this.#threads.find(id)))], this.#stamp(watched));
  }

  /** Reads every thread and starts the cache afresh. */
  rebuild(): string {
    const ids = this.#threads.ids();
    // Stamped before reading, so that a change made meanwhile leaves the cache invalid rather than wrong.
    const stamp = this.#stamp(watchable(ids));
    return this.#write(watchable(ids), ids.flatMap((id) => rowOf(this.#threads.find(id))), stamp);
  }

  #load(): { stamp: string; rows: string } {
    this.#current ??= this.#read();
    if (!this.#current) this.rebuild();
    return this.#current!;
  }

  #lookUp(key: string, pick: (oldestFirst: string[]) => string[]): Thread[] {
    const search = (rows: string): { thread?: Thread; isCurrent: boolean }[] => {
      const found: string[] = [];
      for (let at = rows.indexOf(`\n${key}`); at >= 0; at = rows.indexOf(`\n${key}`, at + 1)) {
        found.push(rows.slice(at + 1, rows.indexOf("\n", at + 1)));
      }
      return pick(found.sort(compare)).map((row) => {
        const thread = this.#threads.find(idIn(row));
        return { thread, isCurrent: rowOf(thread)[0] === row };
      });
    };
    const results = search(this.#load().rows);
    return (results.every(({ isCurrent }) => isCurrent) ? results : search(this.rebuild()))
      .flatMap(({ thread }) => thread ?? []);
  }

  #read(): { stamp: string; watched: string[]; rows: string } | undefined {
    const text = readLocal(this.#threads.store, this.#name) ?? "";
    const [head = "", written, ids = ""] = /^(.*)\n(.*)/.exec(text) ?? [];
    const watched = ids.split(" ").filter(Boolean);
    const [rows, stamp] = [text.slice(head.length), this.#stamp(watched)];
    return written === `${stamp} ${rows.length}` ? { stamp, watched, rows } : undefined;
  }

  #write(watched: string[], list: string[], stamp: string): string {
    const rows = ["", ...list, ""].join("\n");
    this.#threads.records.replace(this.#name, `${stamp} ${rows.length}\n${watched.join(" ")}${rows}`);
    this.#current = { stamp, rows };
    return rows;
  }

  #stamp(watched: readonly string[]): string {
    const { dir, notes, store, project } = this.#threads;
    const folders = stampOf([dir, notes.dir, oldFilePath(store, "trees", project.id)]);
    return digest(folders + watched.map((id) => this.#threads.stampOf(id)).join());
  }
}

function watchable(ids: string[]): string[] {
  return ids.length > MAX_WATCHED ? [] : ids;
}

function keyOf(status: Status, name: string): string {
  return `${status}\t${JSON.stringify(name)}\t`;
}

function idIn(row: string): string {
  return row.slice(row.lastIndexOf("\t") + 1);
}

/** An abandoned thread is found by its parent, and any other by its branch. */
function rowOf(thread: Thread | undefined): string[] {
  if (!thread || thread.mergedInto) return [];
  const { id, status, branch } = thread;
  const parent = isId(thread.parentId ?? "") ? thread.parentId! : ROOT;
  const [name, time] = status === "abandoned" ? [parent, thread.updatedAt] : [branch, thread.createdAt];
  return name ? [`${keyOf(status, name)}${JSON.stringify(time)}\t${parent}\t${id}`] : [];
}
