// A cache is a file that holds one value, under the stamp of all that the value was made from. Its checksum makes a
// damaged or half-written one a miss, so it is read and written without the lock.
import { gitTroubles } from "../git/run.ts";
import { BUILD } from "../util/build.ts";
import { checksumOf } from "../util/checksum.ts";
import { removeIfPresent, statOf } from "../util/files.ts";
import { asciiJson } from "../util/json.ts";
import { digest } from "../util/text.ts";
import type { Records } from "./records.ts";

/** Earlier releases may still run here, and read whatever is directly in the folder above as their own. */
const CACHES = "cache/view";
const MOST_REMEMBERED = 60;

/** What this process has read or made already, by path. Values are shared, and so never changed. */
const remembered = new Map<string, { stamp: string; value: unknown }>();

/** How a value is laid out in its file, which is UTF-8. */
export interface Format<T> {
  encode(value: T): string;
  decode(bytes: Uint8Array): T;
}

const AS_JSON = { encode: asciiJson, decode: (bytes: Uint8Array) => JSON.parse(new TextDecoder().decode(bytes)) };

export function readCache<T>(
  { store }: Records,
  name: string,
  stamp: string,
  format: Format<T> = AS_JSON,
): T | undefined {
  const path = `${store.local}/${CACHES}/${name}`;
  const known = remembered.get(path);
  if (known?.stamp === stamp) return known.value as T;
  const value = storedAt(path, stamp, format);
  if (value !== undefined) remember(path, stamp, value);
  return value;
}

export function writeCache<T>(
  { store, keepsCaches }: Records,
  name: string,
  stamp: string,
  value: T,
  format: Format<T> = AS_JSON,
): void {
  const path = `${store.local}/${CACHES}/${name}`;
  remember(path, stamp, value);
  if (!keepsCaches) return;
  // The first four bytes are for the checksum of the rest.
  const bytes = new TextEncoder().encode(`    ${headOf(stamp)}${format.encode(value)}`);
  new DataView(bytes.buffer).setInt32(0, checksumOf(bytes.subarray(4)));
  try {
    // Outside git that folder has an ignore file, which comes with the lock.
    if (!statOf(store.local)) return;
    Deno.mkdirSync(`${store.local}/${CACHES}`, { recursive: true, mode: 0o700 });
    // Writing over a file, or renaming over it, makes ext4 wait for the disk.
    removeIfPresent(path);
    Deno.writeFileSync(path, bytes, { mode: 0o600 });
  } catch {
    // As on a full disk. The value is made again when it is next needed.
  }
}

/** For one that another process may add to under the same stamp. */
export function rereadCache({ store }: Records, name: string): void {
  remembered.delete(`${store.local}/${CACHES}/${name}`);
}

/** `make` gives undefined for what it could not find out, which isn't kept. Nor is what it made while git failed. */
export function cached<T>(records: Records, name: string, stamp: string, make: () => T, format?: Format<T>): T {
  const known = readCache(records, name, stamp, format);
  if (known !== undefined) return known;
  const troubles = gitTroubles();
  const value = make();
  if (value !== undefined && gitTroubles() === troubles) writeCache(records, name, stamp, value, format);
  return value;
}

const MOST_ANSWERS = 5_000;

/** By question, answers that stay true for as long as the stamp does. `ask` gets the new ones, and answers what it can. */
export function cachedAnswers<T>(
  records: Records,
  name: string,
  stamp: string,
  questions: readonly string[],
  ask: (unanswered: string[]) => [string, T][],
): ReadonlyMap<string, T> {
  const answers = new Map(questions.length ? readCache<[string, T][]>(records, name, stamp) : []);
  const unanswered = [...new Set(questions)].filter((question) => !answers.has(question));
  const troubles = gitTroubles();
  const found = unanswered.length ? ask(unanswered) : [];
  for (const [question, answer] of found) answers.set(question, answer);
  if (found.length && gitTroubles() === troubles) writeCache(records, name, stamp, [...answers].slice(-MOST_ANSWERS));
  return answers;
}

function storedAt<T>(path: string, stamp: string, format: Format<T>): T | undefined {
  try {
    const bytes = Deno.readFileSync(path);
    const head = headOf(stamp);
    if (new TextDecoder().decode(bytes.subarray(4, 4 + head.length)) !== head) return undefined;
    if (new DataView(bytes.buffer).getInt32(0) !== checksumOf(bytes.subarray(4))) return undefined;
    return format.decode(bytes.subarray(4 + head.length));
  } catch {
    // Whatever is wrong with it, it is a miss.
    return undefined;
  }
}

/** Another build may make something else of the same files. */
function headOf(stamp: string): string {
  return `${BUILD} ${digest(stamp)}\n`;
}

function remember(path: string, stamp: string, value: unknown): void {
  remembered.delete(path);
  remembered.set(path, { stamp, value });
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
}
