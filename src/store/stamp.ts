import { checksumOf, checksumWith } from "../util/checksum.ts";
import { pause } from "../util/time.ts";
import { MAX_FILE_BYTES } from "./files.ts";

/** A file's time moves in the system's ticks, so a second write within one leaves the same time. */
const TICK_MS = 16;
/** Some file systems count in whole seconds, and FAT in twos. */
const COARSE_TICK_MS = 2_000;

/** Differs whenever one of these files or folders has been written, replaced or removed since `stampBeforeReading`. */
export function stampOf(paths: readonly string[]): number {
  return stampFrom(paths.map(infoOf));
}

/** A stamp that any later write will change. It waits out a tick, or if that is too long, is one that nothing matches. */
export function stampBeforeReading(paths: readonly string[]): number {
  const infos = paths.map(infoOf);
  for (const info of infos) {
    const time = info?.mtime?.getTime() ?? 0;
    const age = Math.abs(Date.now() - time);
    if (time % 1_000 === 0 && age < COARSE_TICK_MS + TICK_MS) return Math.random();
    if (age < TICK_MS) pause(TICK_MS - age);
  }
  return stampFrom(infos);
}

/** What some files were like when they were read. */
export interface FileStamp {
  stamp: number;
  /** Their checksums, if they had only just changed. Until `isRacy` is dropped, only these tell of a further change. */
  content?: string;
  isRacy?: boolean;
}

/** Files that something stored was made from. */
export interface Watched extends FileStamp {
  paths: string[];
}

/**
 * To be taken before the files are read. An editor may keep a file's size and put its time back, and Deno gives the time
 * that can't be put back only in whole seconds.
 */
export function fileStampOf(paths: readonly string[], known?: FileStamp): FileStamp {
  const infos = paths.map(infoOf);
  const stamp = stampFrom(infos);
  const isRacy = infos.some(isNew);
  if (known && !known.isRacy && known.stamp === stamp) return { stamp, content: known.content };
  return { stamp, content: isRacy || known?.isRacy ? contentOf(paths) : undefined, isRacy: isRacy || undefined };
}

export function areAsStamped(paths: readonly string[], { stamp, content, isRacy }: FileStamp): boolean {
  return stampOf(paths) === stamp && (!isRacy || contentOf(paths) === content);
}

/** Whether they are as stamped, and any later write will change their stamp. */
export function hasSettled(paths: readonly string[], stamp: FileStamp): boolean {
  return !paths.map(infoOf).some(isNew) && areAsStamped(paths, stamp);
}

function isNew(info: Deno.FileInfo | undefined): boolean {
  return Date.now() - ((info?.ctime ?? info?.mtime)?.getTime() ?? 0) < COARSE_TICK_MS;
}

/** A link or a huge file is damage, and is not read. */
function contentOf(paths: readonly string[]): string {
  return paths.map((path) => {
    try {
      const { isFile, size } = Deno.lstatSync(path);
      return isFile && size <= MAX_FILE_BYTES ? checksumOf(Deno.readFileSync(path)) : "";
    } catch {
      return "";
    }
  }).join();
}

/** A whole number. Writing the facts out as text would take half as long again as asking the system for them. */
function stampFrom(infos: readonly (Deno.FileInfo | undefined)[]): number {
  return infos.reduce(withFile, 0);
}

function withFile(stamp: number, info: Deno.FileInfo | undefined): number {
  if (!info) return checksumWith(stamp, -1);
  return [info.mtime?.getTime() ?? 0, info.ctime?.getTime() ?? 0, info.size, info.ino ?? 0].reduce(checksumWith, stamp);
}

/** A file that can't be looked at is damage, which is for its reader to report. */
function infoOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}
