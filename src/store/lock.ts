import { statOf } from "../util/files.ts";
import { Problem } from "../util/problem.ts";
import { processExists } from "../util/process.ts";
import { pause } from "../util/time.ts";
import type { Store } from "./locate.ts";

/** Writers at work take turns within this time, which is not worth a word. */
const ORDINARY_WAIT_MS = 250;
const PID_WIDTH = 10;

let announce: ((notice: string) => void) | undefined;

/** Has this process say what it waits for. Hooks and the server don't ask for that, and wait in silence. */
export function onLockWait(listener: (notice: string) => void): void {
  announce = listener;
}

/**
 * Takes the lock that every write is made under, and returns its release. The operating system holds it, so it ends
 * with the process however that ends. Nothing may be awaited while it is held.
 */
export function lock(store: Store, patienceMs: number): () => void {
  const path = `${store.local}/lock`;
  if (!statOf(store.local)) makeLocalFolder(store);
  const file = Deno.openSync(path, { write: true, create: true, mode: 0o600 });
  if (!file.tryLockSync(true) && !waitFor(file, path, patienceMs)) {
    file.close();
    throw new Problem(`The store's lock is held by ${holderOf(path)}.`, "Try again, or end that process.");
  }
  sign(file, String(Deno.pid));
  return () => {
    // Older releases take the lock without signing it, and must not be mistaken for this process.
    sign(file, "");
    file.close();
  };
}

function waitFor(file: Deno.FsFile, path: string, patienceMs: number): boolean {
  const since = performance.now();
  let hasAnnounced = false;
  while (!file.tryLockSync(true)) {
    const waited = performance.now() - since;
    if (waited >= patienceMs) return false;
    if (waited >= ORDINARY_WAIT_MS && !hasAnnounced) {
      announce?.(`Waiting up to ${patienceMs / 1_000} s for the store's lock, which is held by ${holderOf(path)}.`);
      hasAnnounced = true;
    }
    pause(1);
  }
  return true;
}

/** Overwrites in place: on some file systems, truncating a file makes closing it wait for the disk. */
function sign(file: Deno.FsFile, holder: string): void {
  try {
    file.seekSync(0, Deno.SeekMode.Start);
    file.writeSync(new TextEncoder().encode(holder.padEnd(PID_WIDTH)));
  } catch {
    // The lock holds without a name on it, as it must on a full disk.
  }
}

function holderOf(path: string): string {
  const unknown = "another ThreadMind process";
  try {
    const pid = Number(Deno.readTextFileSync(path));
    // A holder that was killed leaves its id behind.
    return pid > 0 && processExists(pid) ? `${unknown} (process id ${pid})` : unknown;
  } catch {
    // On Windows a locked file can't be read.
    return unknown;
  }
}

function makeLocalFolder(store: Store): void {
  if (!store.repo) Deno.mkdirSync(store.dir, { recursive: true });
  Deno.mkdirSync(store.local, { recursive: true, mode: 0o700 });
  // A later `git init` must not pick these up, even under an older store's .gitignore.
  if (!store.repo) Deno.writeTextFileSync(`${store.local}/.gitignore`, "*\n", { mode: 0o600 });
}
