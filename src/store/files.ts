import { basename, dirname, join } from "pathe";
import { conflictLine } from "../markdown/conflict.ts";
import { entriesOf, ifPresent, removeIfPresent, statOf } from "../util/files.ts";
import { isRecord, parseJson } from "../util/json.ts";
import { canonical, isWithin } from "../util/paths.ts";
import { Damage } from "../util/problem.ts";
import { replaceFile } from "../util/replace_file.ts";
import { shownPath, type Store } from "./locate.ts";
import { aboutToChange } from "./transaction.ts";

/** Far above what we write, so that a summary grown by hand can still be read and trimmed. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;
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
      throw new Damage(shown, 1, "is over 16 MB", "Shorten it by hand.");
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
  const real = confined(store, path);
  aboutToChange(real);
  replaceFile(real, text, { flush: true });
}

export function writeStoredJson(store: Store, path: string, value: unknown): void {
  writeStored(store, path, `${JSON.stringify(value, null, 2)}\n`);
}

export function removeStored(store: Store, path: string): void {
  const real = join(confined(store, dirname(path)), basename(path));
  aboutToChange(real);
  removeIfPresent(real);
}
