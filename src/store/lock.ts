import { join } from "pathe";
import { statOf } from "../util/files.ts";
import { Problem } from "../util/problem.ts";
import { pause } from "../util/time.ts";
import type { Store } from "./locate.ts";

/**
 * Takes the lock that every write is made under, and returns its release. The operating system holds it, so it ends
 * with the process however that ends. Nothing may be awaited while it is held.
 */
export function lock(store: Store, patienceMs: number): () => void {
  const open = (): Deno.FsFile => Deno.openSync(join(store.local, "lock"), { write: true, create: true, mode: 0o600 });
  if (!statOf(store.local)) makeLocalFolder(store);
  const file = open();
  for (let waited = 0; !file.tryLockSync(true); waited++) {
    if (waited >= patienceMs) {
      file.close();
      throw new Problem("Another ThreadMind process is holding the store's lock.", "Try again, or end that process.");
    }
    pause(1);
  }
  return () => file.close();
}

function makeLocalFolder(store: Store): void {
  if (!store.repo) Deno.mkdirSync(store.dir, { recursive: true });
  Deno.mkdirSync(store.local, { recursive: true, mode: 0o700 });
  // A later `git init` must not pick these up, even under an older store's .gitignore.
  if (!store.repo) Deno.writeTextFileSync(join(store.local, ".gitignore"), "*\n", { mode: 0o600 });
}
