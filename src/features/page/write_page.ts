import type { Caller } from "../../session/caller.ts";
import { localPath, writeLocal } from "../../store/local.ts";
import { personalStore } from "../../store/personal/folder.ts";
import { statOf } from "../../util/files.ts";
import { explain, Problem } from "../../util/problem.ts";
import { storeOf, underLock } from "../../workspace/access.ts";

/** Among the caches, so that `forget` erases it and it expires as they do. */
const PRIVATE_PAGE = "cache/page/memory.html";

/** Returns the file's path. */
export function writePrivatePage(caller: Caller, html: string): string {
  const store = storeOf(caller) ?? personalStore();
  const path = localPath(store, PRIVATE_PAGE);
  try {
    underLock(store, "read", () => writeLocal(store, PRIVATE_PAGE, html));
  } catch (error) {
    throw new Problem(`The page can't be written: ${explain(error)}`, "Name another place with --out.");
  }
  return path;
}

/** A file that is there already keeps its mode: it may be a device, such as /dev/stdout. */
export function writePageTo(path: string, html: string, { personal }: { personal: boolean }): void {
  try {
    if (personal && !statOf(path)) Deno.writeTextFileSync(path, "", { mode: 0o600 });
    Deno.writeTextFileSync(path, html);
  } catch (error) {
    const cause = error instanceof Deno.errors.NotFound ? "Its folder doesn't exist." : explain(error);
    throw new Problem(`The page can't be written to ${path}.`, cause);
  }
}
