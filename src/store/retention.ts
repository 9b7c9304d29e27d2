import { dirname } from "pathe";
import { entriesOf, removeIfPresent, statOf } from "../util/files.ts";
import { compare } from "../util/text.ts";
import { logFailure } from "./failures.ts";
import { localPath, readRecord, writeLocal } from "./local.ts";
import type { Records } from "./records.ts";

export const LIFETIME_MS = 30 * 24 * 3_600_000;
const MAX_BYTES = 100 * 1024 * 1024;
const HOUR_MS = 3_600_000;
const STAMP = "expired-at";
const UNFINISHED = "expiring.json";
/** What one call may do, counted in looks at a file. */
const EFFORT = 1_000;
const EFFORT_OF_DELETING = 5;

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

/** A pass over the records. It takes several calls where there are many, and its size doesn't grow with their number. */
interface Sweep {
  startedAt: number;
  /** The path of the last file that was looked at, name by name. */
  after: string[];
  /** How much has been kept so far, by grade of age. */
  bytes: Record<string, number>;
  /** Older grades go. Of this one, `spare` bytes may stay. */
  lastGrade: number;
  spare: number;
}

/**
 * Deletes local records that are over 30 days old, and the oldest beyond 100 MB. A hook waits for this, so one call does
 * a bounded part, and the next goes on from there without waiting for the hour.
 */
export function expireHourly(records: Records, now: number): void {
  const { store, isWritable } = records;
  if (!isWritable) return;
  try {
    let sweep = readRecord(store, UNFINISHED, sweepFrom(now));
    if (!sweep) {
      if (Math.abs(now - (statOf(localPath(store, STAMP))?.mtime?.getTime() ?? 0)) < HOUR_MS) return;
      writeLocal(store, STAMP, "");
      sweep = sweepFrom(now);
    }
    // So that a sweep that fails isn't tried again by every hook.
    records.remove(UNFINISHED);
    for (let effort = EFFORT; sweep && effort > 0;) {
      effort = advance(sweep, store.local, now, effort);
      if (effort > 0) sweep = sweepForExcess(sweep);
    }
    if (sweep) records.write(UNFINISHED, sweep);
  } catch (error) {
    logFailure(store, "expiring local records", error);
  }
}

function sweepFrom(startedAt: number): Sweep {
  return { startedAt, after: [], bytes: {}, lastGrade: Number.MAX_SAFE_INTEGER, spare: 0 };
}

/** Returns the effort that is left, which is none unless the sweep has reached the end. */
function advance(sweep: Sweep, local: string, now: number, effort: number): number {
  for (const names of filesAfter(local, sweep.after)) {
    if (names.length === 1) continue;
    const path = [local, ...names].join("/");
    const info = statOf(path);
    if (info && !keep(sweep, { path, at: info.mtime?.getTime() ?? 0, size: info.size }, now)) {
      removeIfPresent(path);
      removeIfEmpty(dirname(path));
      effort -= EFFORT_OF_DELETING;
    }
    sweep.after = names;
    effort -= 1;
    if (effort <= 0) return 0;
  }
  return effort;
}

/** Counts a file as kept, if it may stay. */
function keep(sweep: Sweep, { at, size }: LocalFile, now: number): boolean {
  // Ages in one grade are within about 2% of each other.
  const grade = Math.floor(32 * Math.log2(Math.max(1, sweep.startedAt - at)));
  const total = (sweep.bytes[grade] ?? 0) + size;
  const isExcess = grade > sweep.lastGrade || (grade === sweep.lastGrade && total > sweep.spare);
  if (isExcess || now - at > LIFETIME_MS) return false;
  sweep.bytes[grade] = total;
  return true;
}

/** The sweep that deletes the oldest, if a finished one kept too much. */
function sweepForExcess({ startedAt, bytes }: Sweep): Sweep | undefined {
  let spare = MAX_BYTES;
  // Keys that are whole numbers come in rising order.
  for (const [grade, size] of Object.entries(bytes)) {
    if (size > spare) return { ...sweepFrom(startedAt), lastGrade: Number(grade), spare };
    spare -= size;
  }
  return undefined;
}

/** The paths of a folder's files in order, from the one after `after`. Folders before that aren't read. */
function* filesAfter(dir: string, [first = "", ...rest]: readonly string[]): Generator<string[]> {
  const entries = entriesOf(dir).filter(({ name }) => name >= first).sort((a, b) => compare(a.name, b.name));
  for (const { name, isDirectory } of entries) {
    if (isDirectory) {
      for (const names of filesAfter(`${dir}/${name}`, name === first ? rest : [])) yield [name, ...names];
    } else if (name !== first) yield [name];
  }
}

/** Listing the folder after each deletion would take time in the square of its size. */
function removeIfEmpty(dir: string): void {
  try {
    Deno.removeSync(dir);
  } catch { /* It has other files. */ }
}
