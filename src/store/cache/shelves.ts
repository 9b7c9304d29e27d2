import { Shelf, shelve } from "../../view/segment.ts";
import { ROOT } from "../../model/thread.ts";
import { entriesOf } from "../../util/files.ts";
import { sumOf } from "../../util/lists.ts";
import { compare, digest } from "../../util/text.ts";
import { VERSION } from "../../util/version.ts";
import { localPath, readLocal, readRecord } from "../local.ts";
import type { Store } from "../locate.ts";
import { projectPath } from "../projects.ts";
import type { Threads } from "../threads.ts";
import { stampOf } from "../stamp.ts";

/** Raised whenever the same threads would be shelved differently. */
const EDITION = `${VERSION} 1`;
/** A save rebuilds only its own thread's shelf. The root, which is the largest, has one to itself. */
const SHELVES = 8;
/** Past this many files, looking at each would hold up a prompt, so they are trusted while their folders are unchanged. */
const MAX_WATCHED = 300;
const TRUST_MS = 5 * 60_000;

const LIST = { folders: "", at: 0, files: 0, shelves: [{ name: "", stamp: "" }] };

/** What a server has read already, by file. */
const loaded = new Map<string, Shelf>();
const MAX_LOADED = 3 * SHELVES;

/** The index of all a project's items. It is a cache: whatever part is missing or out of date is made again. */
export function shelvesOf(threads: Threads, now: number): Shelf[] {
  const { store, records, notes, project } = threads;
  const prefix = `cache/recall-${digest(threads.dir)}`;
  const folders = stampOf([threads.dir, notes.dir, threads.pathOf(ROOT), projectPath(store, project.id)]);
  const known = readRecord(store, `${prefix}.json`, LIST);
  if (known && known.files > MAX_WATCHED && known.folders === folders && Math.abs(now - known.at) < TRUST_MS) {
    const shelves = known.shelves.map(({ name, stamp }) => stored(store, `${prefix}-${name}`, stamp));
    if (shelves.every((shelf) => shelf !== undefined)) return shelves;
  }

  const groups = [...Map.groupBy(threads.ids().sort(), shelfFor)].sort(([a], [b]) => compare(a, b));
  const built = groups.map(([name, ids]) => {
    const paths = ids.flatMap((id) => [threads.pathOf(id), ...notes.files(id).map(({ path }) => path).sort()]);
    // Stamped before reading, so that a change made meanwhile leaves the shelf out of date rather than wrong.
    const stamp = `${EDITION} ${project.mode} ${digest(paths.join())} ${stampOf(paths)}`;
    const shelf = stored(store, `${prefix}-${name}`, stamp) ?? rebuilt(threads, `${prefix}-${name}`, ids, stamp);
    return { name, stamp, shelf, files: paths.length };
  });
  const files = sumOf(built, ({ files }) => files);
  if (files > MAX_WATCHED || known) {
    records.write(`${prefix}.json`, {
      folders,
      at: now,
      files,
      shelves: built.map(({ name, stamp }) => ({ name, stamp })),
    });
  }
  return built.map(({ shelf }) => shelf);
}

export function discardShelves({ store, records }: Threads): void {
  loaded.clear();
  const names = entriesOf(localPath(store, "cache")).map(({ name }) => name);
  for (const name of names.filter((name) => name.startsWith("recall-"))) records.remove(`cache/${name}`);
}

function shelfFor(thread: string): string {
  return thread === ROOT ? ROOT : String(parseInt(digest(thread).slice(-3), 36) % SHELVES);
}

function stored(store: Store, name: string, stamp: string): Shelf | undefined {
  const path = localPath(store, name);
  if (loaded.get(path)?.head.stamp === stamp) return loaded.get(path);
  const shelf = Shelf.from(readLocal(store, name) ?? "");
  return shelf?.head.stamp === stamp ? remember(path, shelf) : undefined;
}

function rebuilt(threads: Threads, name: string, ids: readonly string[], stamp: string): Shelf {
  const text = shelve(ids.flatMap((id) => threads.find(id) ?? []), stamp);
  threads.records.replace(name, text);
  return remember(localPath(threads.store, name), Shelf.from(text)!);
}

function remember(path: string, shelf: Shelf): Shelf {
  if (loaded.size >= MAX_LOADED) loaded.clear();
  loaded.set(path, shelf);
  return shelf;
}
