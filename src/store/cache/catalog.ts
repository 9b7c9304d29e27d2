import type { Thread } from "../../memory/thread.ts";
import { compare, digest } from "../../util/text.ts";
import { oldFilePath } from "../legacy/old_tree.ts";
import { readLocal } from "../local.ts";
import type { Threads } from "../threads.ts";
import { stampOf } from "./stamp.ts";

/**
 * A cache for the two questions that would otherwise make a hook read every thread: which open threads are linked to
 * a branch, and which children of a thread were abandoned. It is a stamp, a line of watched ids, and a row for each
 * such thread. Git, our own writes and most editors change the folder's time; while the store is small, each file's
 * time is watched too, for editors that write in place.
 */
const MAX_WATCHED = 64;

export class Catalog {
  readonly #threads: Threads;
  readonly #name: string;

  #rows?: string;

  constructor(threads: Threads) {
    this.#threads = threads;
    this.#name = `cache/catalog-${digest(threads.dir)}`;
  }

  oldestOpenOn(branch: string): Thread | undefined {
    return this.#lookUp(keyOf("branch", branch), (ids) => ids.slice(0, 1))[0];
  }

  /** The latest first. */
  abandonedUnder(parent: string, most = Infinity): Thread[] {
    return this.#lookUp(keyOf("abandoned", parent), (ids) => ids.slice(-most).reverse());
  }

  /** Makes a write that affects only these threads, and keeps the cache valid across it. */
  across(ids: readonly string[], write: () => void): void {
    const cached = this.#read();
    write();
    this.#threads.refresh();
    this.#rows = undefined;
    if (!cached) return;
    const changed = new Set(ids);
    const others = cached.rows.split("\n").filter((row) => row && !changed.has(row.slice(row.lastIndexOf("\t") + 1)));
    const rows = [...others, ...ids.flatMap((id) => rowOf(this.#threads.find(id)))];
    this.#write(cached.watched.length ? [...new Set([...cached.watched, ...ids])] : [], rows);
  }

  /** Reads every thread and starts the cache afresh. */
  rebuild(): string {
    const ids = this.#threads.ids();
    // Stamped before reading, so that a change made meanwhile leaves the cache invalid rather than wrong.
    const stamp = this.#stamp(ids.length > MAX_WATCHED ? [] : ids);
    return this.#write(ids, ids.flatMap((id) => rowOf(this.#threads.find(id))), stamp);
  }

  #lookUp(key: string, pick: (oldestFirst: string[]) => string[]): Thread[] {
    const search = (rows: string): { thread?: Thread; isCurrent: boolean }[] => {
      const found: string[] = [];
      for (let at = rows.indexOf(`\n${key}`); at >= 0; at = rows.indexOf(`\n${key}`, at + 1)) {
        found.push(rows.slice(at + 1, rows.indexOf("\n", at + 1)));
      }
      return pick(found.sort(compare)).map((row) => {
        const thread = this.#threads.find(row.slice(row.lastIndexOf("\t") + 1));
        return { thread, isCurrent: rowOf(thread)[0] === row };
      });
    };
    this.#rows ??= this.#read()?.rows ?? this.rebuild();
    const results = search(this.#rows);
    return (results.every(({ isCurrent }) => isCurrent) ? results : search(this.rebuild()))
      .flatMap(({ thread }) => thread ?? []);
  }

  #read(): { watched: string[]; rows: string } | undefined {
    const text = readLocal(this.#threads.store, this.#name) ?? "";
    const [head = "", stamp, ids = ""] = /^(.*)\n(.*)/.exec(text) ?? [];
    const watched = ids.split(" ").filter(Boolean);
    const rows = text.slice(head.length);
    return stamp === `${this.#stamp(watched)} ${rows.length}` ? { watched, rows } : undefined;
  }

  #write(ids: string[], rows: string[], stamp?: string): string {
    const watched = ids.length > MAX_WATCHED ? [] : ids;
    const text = ["", ...rows, ""].join("\n");
    const head = `${stamp ?? this.#stamp(watched)} ${text.length}\n${watched.join(" ")}`;
    this.#threads.records.replace(this.#name, head + text);
    this.#rows = text;
    return text;
  }

  #stamp(watched: readonly string[]): string {
    const { dir, notes, store, project } = this.#threads;
    const paths = [
      dir,
      notes.dir,
      oldFilePath(store, "trees", project.id),
      ...watched.map((id) => this.#threads.pathOf(id)),
    ];
    return stampOf(paths);
  }
}

function keyOf(kind: "branch" | "abandoned", name: string): string {
  return `${kind} ${JSON.stringify(name)}\t`;
}

function rowOf(thread: Thread | undefined): string[] {
  const row = (key: string, time: string): string[] => [`${key}${JSON.stringify(time)}\t${thread!.id}`];
  if (thread?.status === "abandoned") return row(keyOf("abandoned", thread.parentId ?? ""), thread.updatedAt);
  return thread?.status === "active" && thread.branch ? row(keyOf("branch", thread.branch), thread.createdAt) : [];
}
