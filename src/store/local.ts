import { dirname } from "pathe";
import { statOf, textOf } from "../util/files.ts";
import { conform, isRecord, parseJson } from "../util/json.ts";
import { replaceFile } from "../util/replace_file.ts";
import { digest } from "../util/text.ts";
import type { PrivateFolder } from "./locate.ts";

const PRIVATE = { mode: 0o600 };
const MAX_RECORD_FILE = 40_000;

/** A file name for an id that came from outside: itself if that is safe on every system, else its digest. */
export function safeName(id: string): string {
  return /^[a-z0-9][a-z0-9_-]{4,80}$/.test(id) ? id : `_${digest(id)}`;
}

export function localPath(store: PrivateFolder, name: string): string {
  return `${store.local}/${name}`;
}

export function readLocal(store: PrivateFolder, name: string): string | undefined {
  return textOf(localPath(store, name));
}

export function writeLocal(store: PrivateFolder, name: string, text: string): void {
  replaceFile(localPath(store, name), text, PRIVATE);
}

export function appendLocal(store: PrivateFolder, name: string, text: string): void {
  const path = localPath(store, name);
  const append = (): void => Deno.writeTextFileSync(path, text, { ...PRIVATE, append: true });
  try {
    append();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    append();
  }
}

/** A JSON record in the shape of `blank`. Local state can always be started afresh, so a corrupt one is absent. */
export function readRecord<T extends object>(store: PrivateFolder, name: string, blank: T): T | undefined {
  const text = readLocal(store, name) ?? "";
  for (let end = text.length; end > 0;) {
    const start = text.lastIndexOf("\n", end - 1);
    const value = parseJson(text.slice(start + 1, end));
    if (isRecord(value)) return conform(value, blank);
    end = start;
  }
  return undefined;
}

/**
 * Renaming over a file makes ext4 flush it, which is a third of a hook's work. So a record's new state is appended as a
 * line, and the file is replaced only once it has grown. A line that a crash or a full disk cut short is passed over.
 */
export function writeRecord(store: PrivateFolder, name: string, record: object): void {
  const line = JSON.stringify(record);
  const isFull = (statOf(localPath(store, name))?.size ?? 0) + line.length > MAX_RECORD_FILE;
  if (isFull) writeLocal(store, name, line);
  else appendLocal(store, name, `\n${line}`);
}
