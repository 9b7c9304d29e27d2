import { dirname } from "pathe";
import { entriesOf, removeIfPresent, statOf } from "../util/files.ts";
import { logFailure } from "./failures.ts";
import { localPath, writeLocal } from "./local.ts";
import type { Records } from "./records.ts";

export const LIFETIME_MS = 30 * 24 * 3_600_000;
const MAX_BYTES = 100 * 1024 * 1024;
const HOUR_MS = 3_600_000;
const STAMP = "expired-at";

export interface LocalFile {
  path: string;
  at: number;
  size: number;
}

/** Every file in a local folder, however deep. */
export function localFiles(dir: string): LocalFile[] {
  return entriesOf(dir).flatMap(({ name, isDirectory }) => {
    const path = `${dir}/${name}`;
    if (isDirectory) return localFiles(path);
    const info = statOf(path);
    return info ? [{ path, at: info.mtime?.getTime() ?? 0, size: info.size }] : [];
  });
}

/** Deletes local records that are over 30 days old, and the oldest beyond 100 MB.  */
export function expireHourly({ store, isWritable }: Records, now: number): void {
  if (!isWritable) return;
  try {
    if (Math.abs(now - (statOf(localPath(store, STAMP))?.mtime?.getTime() ?? 0)) < HOUR_MS) return;
    writeLocal(store, STAMP, "");
    const folders = entriesOf(store.local).filter(({ isDirectory }) => isDirectory);
    let bytes = 0;
    for (const file of folders.flatMap(({ name }) => localFiles(localPath(store, name))).sort((a, b) => b.at - a.at)) {
      bytes += file.size;
      if (now - file.at <= LIFETIME_MS && bytes <= MAX_BYTES) continue;
      removeIfPresent(file.path);
      if (!entriesOf(dirname(file.path)).length) removeIfPresent(dirname(file.path));
    }
  } catch (error) {
    logFailure(store, "expiring local records", error);
  }
}
