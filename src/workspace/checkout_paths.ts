import { relative } from "pathe";
import { type Exists, withoutMarks } from "../model/item_paths.ts";
import { type Checkout, STORE_FOLDER } from "../store/locate.ts";
import { ifReachable } from "../util/files.ts";
import { canonical, isOnOtherShare, isWithin, pathFrom } from "../util/paths.ts";

/** A path as it is recorded: from the top of the checkout. Undefined for one that leads outside it. */
export function pathInCheckout(store: Checkout, path: string, from?: string): string | undefined {
  if (!path.trim() || path.length > 1_000 || path.includes("\0")) return undefined;
  const { checkout } = store;
  const written = pathFrom(from ?? checkout, path);
  if (isOnOtherShare(checkout, written)) return undefined;
  const absolute = canonical(written);
  return absolute !== checkout && isWithin(checkout, absolute) ? relative(checkout, absolute) : undefined;
}

/** As `pathInCheckout`, leaving out what is outside it, git's or ours. */
export function codePaths(store: Checkout, files: readonly string[], from?: string): string[] {
  const paths = files.flatMap((file) => pathInCheckout(store, file, from) ?? []);
  return [...new Set(paths)].filter((path) => !isWithin(".git", path) && !path.split("/").includes(STORE_FOLDER));
}

/** Paths are edited by hand too, and one that leaves the repository is never looked at. */
export function isRecordable(path: string): boolean {
  return /^[^/\\\0][^\0]*$/.test(path) && !/^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(path);
}

/** The file or folder that has this path from the top of the checkout. Any text may be asked about. */
export function entryAt({ checkout }: Checkout, path: string): Deno.FileInfo | undefined {
  return isRecordable(path) ? ifReachable(`${checkout}/${path}`, Deno.statSync) : undefined;
}

/** A path as the disk has it, where an accent may be part of its letter or follow it. Undefined if nothing is there. */
export function spellingOnDisk(store: Checkout, path: string): string | undefined {
  return [...new Set([path.normalize(), path, path.normalize("NFD")])].find((each) => entryAt(store, each));
}

/** It asks the disk once about each path, so it serves one operation. */
export function existenceIn(store: Checkout): Exists {
  const known = new Map<string, boolean>();
  return (path) => {
    if (!known.has(path)) known.set(path, spellingOnDisk(store, path) !== undefined);
    return known.get(path)!;
  };
}

/** The path that someone may mean by a text: from their folder if it is there, else from the top of the checkout. */
export function fileMeantBy(store: Checkout, text: string, cwd: string | undefined): string | undefined {
  const plain = withoutMarks(text.trim());
  const places = [cwd, undefined].flatMap((from) =>
    [text.trim(), plain].map((each) => pathInCheckout(store, each, from))
  );
  const existing = places.map((path) => path && spellingOnDisk(store, path)).find(Boolean);
  return existing ?? (/^\S*[./]\S*$/.test(plain) ? pathInCheckout(store, plain) : undefined);
}
