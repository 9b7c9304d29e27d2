import { basename, dirname, join } from "pathe";
import { entriesOf, ifPresent, removeIfPresent, statOf } from "../git/present.ts";
import { canonical, isWithin } from "../git/repo.ts";
import { conflictLine } from "../memory/conflict.ts";
import { Damage } from "../memory/problem.ts";
import { shownPath, type Store } from "./locate.ts";

/** Far above what we write, so that a summary grown by hand can still be read and trimmed. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;
const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** A clone can bring in any link, so every path in the store is checked for where it really leads. */
export function confined(store: Store, path: string): string {
  const real = canonical(path);
  if (isWithin(store.dir, real)) return real;
  throw new Damage(shownPath(store, path), 1, "is reached by a link that leads outside the store", "Remove the link.");
}

export function listStored(store: Store, dir: string): Deno.DirEntry[] {
  return entriesOf(confined(store, dir));
}

/**
 * A file of the store as text, conflict markers and all. One that `listStored` gave as a plain file is no link and lies
 * in a folder that has been checked, so it needs no checks of its own, which would cost more than reading it.
 */
export function readRaw(store: Store, path: string, isListedFile = false): string | undefined {
  const shown = shownPath(store, path);
  try {
    const info = isListedFile ? { isFile: true, size: 0 } : statOf(path);
    if (!info) return undefined;
    const real = isListedFile ? path : confined(store, path);
    if (!info.isFile) throw new Damage(shown, 1, "is not a regular file");
    const bytes = info.size > MAX_FILE_BYTES ? undefined : ifPresent(() => Deno.readFileSync(real));
    if ((bytes?.length ?? info.size) > MAX_FILE_BYTES) {
      throw new Damage(shown, 1, "is over 4 MB", "Shorten it by hand.");
    }
    return bytes && UTF8.decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) throw new Damage(shown, 1, "is not UTF-8 text", "Save it again as UTF-8.");
    if (error instanceof Deno.errors.FilesystemLoop) throw new Damage(shown, 1, "is a loop of links", "Remove it.");
    if (error instanceof Deno.errors.PermissionDenied) throw new Damage(shown, 1, "can't be read", "Check its mode.");
    throw error;
  }
}

export function readStored(store: Store, path: string, isListedFile = false): string | undefined {
  const text = readRaw(store, path, isListedFile);
  const line = conflictLine(text ?? "");
  const hint = path.startsWith(`${store.dir}/threads/`) ? "`threadmind tidy` resolves them." : "Resolve them.";
  if (line) throw new Damage(shownPath(store, path), line, "has conflict markers", hint);
  return text;
}

export function readStoredJson(store: Store, path: string): Record<string, unknown> | undefined {
  const text = readStored(store, path);
  if (text === undefined) return undefined;
  const value = parseJson(text);
  if (isRecord(value)) return value;
  throw new Damage(shownPath(store, path), 1, "is not a valid JSON object");
}

/** Writes a file of the store and flushes it to disk. The caller holds the lock. */
export function writeStored(store: Store, path: string, text: string): void {
  replaceFile(confined(store, path), text, { flush: true });
}

export function writeStoredJson(store: Store, path: string, value: unknown): void {
  writeStored(store, path, `${JSON.stringify(value, null, 2)}\n`);
}

export function removeStored(store: Store, path: string): void {
  removeIfPresent(join(confined(store, dirname(path)), basename(path)));
}

/**
 * Readers see the old text or the new, never a part. Writers hold the lock, so one temporary name for each folder is
 * enough, and the next write clears what a killed process left.
 */
export function replaceFile(path: string, text: string, { flush = false, mode = 0o666 } = {}): void {
  const temporary = join(dirname(path), ".threadmind.tmp");
  const create = (): void => Deno.writeTextFileSync(temporary, text, { createNew: true, ...modeOption(mode) });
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

export function withFile<T>(path: string, options: Deno.OpenOptions, use: (file: Deno.FsFile) => T): T {
  const file = Deno.openSync(path, options);
  try {
    return use(file);
  } finally {
    file.close();
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Undefined if the text isn't JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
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
