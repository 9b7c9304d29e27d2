import { dirname, join } from "pathe";
import { statOf, withFile } from "./files.ts";
import { pause } from "./time.ts";

/**
 * Readers see the old text or the new, never a part. Writers hold the lock, so one temporary name for each folder is
 * enough, and the next write clears what a killed process left.
 */
export function replaceFile(path: string, content: string | Uint8Array, { flush = false, mode = 0o666 } = {}): void {
  const temporary = join(dirname(path), ".threadmind.tmp");
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const create = (): void => Deno.writeFileSync(temporary, bytes, { createNew: true, ...modeOption(mode) });
  try {
    try {
      create();
    } catch (error) {
      if (error instanceof Deno.errors.AlreadyExists) Deno.removeSync(temporary);
      else if (error instanceof Deno.errors.NotFound) makeFolder(dirname(path), mode);
      else throw error;
      create();
    }
    if (flush) withFile(temporary, { write: true }, (file) => file.syncSync());
    renameOver(temporary, path);
  } catch (error) {
    if (statOf(temporary)) Deno.removeSync(temporary);
    throw error;
  }
}

/** Deno sets a given mode exactly, so the default is left to the user's umask. */
function modeOption(mode: number): { mode?: number } {
  return mode === 0o666 ? {} : { mode };
}

function makeFolder(dir: string, fileMode: number): void {
  Deno.mkdirSync(dir, { recursive: true, mode: fileMode === 0o600 ? 0o700 : 0o777 });
}

/** Windows refuses while an editor, indexer or virus scanner has the target open, which seldom lasts. */
function renameOver(from: string, to: string): void {
  for (let tries = Deno.build.os === "windows" ? 40 : 1;; pause(25)) {
    try {
      return Deno.renameSync(from, to);
    } catch (error) {
      if (--tries === 0) throw error;
    }
  }
}
