import { relative } from "pathe";
import type { Checkout } from "../store/locate.ts";
import { ifReachable } from "../util/files.ts";
import { canonical, isOnOtherShare, isWithin, pathFrom } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";

/** Paths as they are recorded. One that leads outside the checkout is refused. */
export function recordedPaths(store: Checkout, paths: readonly string[]): string[] {
  return [...new Set(paths.map((path) => pathInCheckout(store, path) ?? refuse(path)))];
}

/** A path as it is recorded: from the top of the checkout. Undefined for one that leads outside it. */
export function pathInCheckout(store: Checkout, path: string, from?: string): string | undefined {
  if (!path.trim() || path.length > 1_000 || path.includes("\0")) return undefined;
  const { checkout } = store;
  const written = pathFrom(from ?? checkout, path);
  if (isOnOtherShare(checkout, written)) return undefined;
  const absolute = canonical(written);
  return absolute !== checkout && isWithin(checkout, absolute) ? relative(checkout, absolute) : undefined;
}

function refuse(path: string): never {
  throw new Problem(`"${excerpt(path)}" is not a path inside the repository.`, "Give paths from its top folder.");
}

/** Paths are edited by hand too, and one that leaves the repository is never looked at. */
export function isRecordable(path: string): boolean {
  return /^[^/\\\0][^\0]*$/.test(path) && !/^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(path);
}

/** The file or folder that has this path from the top of the checkout. Any text may be asked about. */
export function entryAt({ checkout }: Checkout, path: string): Deno.FileInfo | undefined {
  return isRecordable(path) ? ifReachable(`${checkout}/${path}`, Deno.statSync) : undefined;
}

/** The path that someone may mean by a text: from their folder if it is there, else from the top of the checkout. */
export function fileMeantBy(store: Checkout, text: string, cwd: string | undefined): string | undefined {
  const near = pathInCheckout(store, text.trim(), cwd);
  if (near && entryAt(store, near)) return near;
  return /^\S*[./]\S*$/.test(text.trim()) ? pathInCheckout(store, text.trim()) : undefined;
}
