import { dirname } from "pathe";
import { entriesOf } from "../../util/files.ts";
import { readRaw, removeStored, writeStored } from "../files.ts";
import { keepFile, keepVersion } from "../history.ts";
import { shownPath } from "../locate.ts";
import { parseThread, renderThread } from "../thread_file.ts";
import type { Threads } from "../threads.ts";
import { oldFilePath } from "./old_tree.ts";

/**
 * Brings a project from version 0.4 up to date, and says so. Only thread files that would otherwise read differently
 * are rewritten, and the old tree goes last, so an interrupted run is simply run again.
 */
export function migrate(threads: Threads, now: number): string | undefined {
  const { store, project } = threads;
  const old = (["stats", "trees"] as const).flatMap((folder) => {
    const path = oldFilePath(store, folder, project.id);
    const text = threads.guarded(() => readRaw(store, path));
    return text === undefined ? [] : [{ folder, path, text }];
  });
  if (!old.length) return undefined;

  for (const thread of threads.ids().flatMap((id) => threads.stored(id)?.file ?? []).filter(({ damage }) => !damage)) {
    const path = threads.pathOf(thread.id);
    const text = readRaw(store, path)!;
    const written = parseThread(thread.id, text, path);
    if (written.parentId === thread.parentId && written.title === thread.title) continue;
    keepVersion(store, project.id, thread.id, text, now);
    writeStored(store, path, renderThread(thread));
  }
  let kept = "";
  for (const { folder, path, text } of old) {
    kept = keepFile(store, project.id, `${folder}-${now}.json`, text);
    removeStored(store, path);
    if (!entriesOf(dirname(path)).length) removeStored(store, dirname(path));
  }
  threads.refresh();
  const moved = old.map(({ folder }) => `${folder}/`).reverse().join(" and ");
  return `Upgraded from the 0.4 format: parents are now in the thread files, and ${moved} moved to ` +
    `${shownPath(store, kept)}. Commit the change.`;
}
