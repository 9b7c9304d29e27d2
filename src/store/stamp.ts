import { pause } from "../util/time.ts";

/** A file's time moves in the system's ticks, so a second write within one leaves the same time. */
const TICK_MS = 16;
/** Some file systems count in whole seconds, and FAT in twos. */
const COARSE_TICK_MS = 2_000;

/** Differs whenever one of these files or folders has been written, replaced or removed since `stampBeforeReading`. */
export function stampOf(paths: readonly string[]): string {
  return stampFrom(paths.map(infoOf));
}

/** A stamp that any later write will change. It waits out a tick, or if that is too long, is one that nothing matches. */
export function stampBeforeReading(paths: readonly string[]): string {
  const infos = paths.map(infoOf);
  for (const info of infos) {
    const time = (info?.ctime ?? info?.mtime)?.getTime() ?? 0;
    const age = Math.abs(Date.now() - time);
    if (time % 1_000 === 0 && age < COARSE_TICK_MS + TICK_MS) return crypto.randomUUID();
    if (age < TICK_MS) pause(TICK_MS - age);
  }
  return stampFrom(infos);
}

function stampFrom(infos: readonly (Deno.FileInfo | undefined)[]): string {
  return infos.map((info) => info && `${info.mtime?.getTime()} ${info.ctime?.getTime()} ${info.size} ${info.ino}`)
    .join();
}

/** A file that can't be looked at is damage, which is for its reader to report. */
function infoOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}
