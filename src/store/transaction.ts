import { ifPresent, removeIfPresent, statOf } from "../util/files.ts";
import { replaceFile } from "../util/replace_file.ts";

/** While a transaction runs: by path, what each changed file held before, or undefined if it wasn't there. */
let originals: Map<string, Uint8Array | undefined> | undefined;

/** Runs an operation and, if it fails, puts back every file that it changed. The caller holds the lock. */
export function transaction<T>(operation: () => T): T {
  const outer = originals;
  const changed = new Map<string, Uint8Array | undefined>();
  originals = changed;
  try {
    const result = operation();
    for (const [path, bytes] of changed) if (!outer?.has(path)) outer?.set(path, bytes);
    return result;
  } catch (error) {
    // New files go first, which makes room on a full disk.
    for (const [path, bytes] of changed) if (!bytes) removeIfPresent(path);
    for (const [path, bytes] of changed) if (bytes && !holds(path, bytes)) replaceFile(path, bytes, { flush: true });
    throw error;
  } finally {
    originals = outer;
  }
}

/** To be called before a file is written or removed. */
export function aboutToChange(path: string): void {
  if (!originals || originals.has(path) || statOf(path)?.isDirectory) return;
  originals.set(path, ifPresent(() => Deno.readFileSync(path)));
}

function holds(path: string, bytes: Uint8Array): boolean {
  const present = ifPresent(() => Deno.readFileSync(path));
  return present?.length === bytes.length && present.every((byte, i) => byte === bytes[i]);
}
