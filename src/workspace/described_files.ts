import { join, relative } from "pathe";
import { ABSENT, contentInHead, contentOnDisk } from "../git/content.ts";
import { headCommit } from "../git/refs.ts";
import { MAX_PATHS } from "../model/limits.ts";
import type { Thread } from "../model/thread.ts";
import type { Checkout } from "../store/locate.ts";
import { statOf } from "../util/files.ts";
import { canonical, isWithin } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";

export interface Described {
  /** These, and no others. */
  given?: readonly string[];
  /** Otherwise these, on top of the thread's own. */
  edited: readonly string[];
  /** A rewrite vouches for all its files as they are now; an addition only for those that it brings. */
  isRewrite: boolean;
}

/** The files that a summary describes, with their fingerprints. */
export function describeFiles(
  store: Checkout,
  thread: Thread,
  described: Described,
  fingerprintsOf: Fingerprinter,
): Partial<Thread> {
  const { given, edited, isRewrite } = described;
  const fresh = given ?? edited;
  const earlier = given ? [] : thread.paths.filter((path) => !fresh.includes(path));
  const paths = [...earlier, ...fresh].slice(-MAX_PATHS);
  const vouched = paths.filter((path) => (isRewrite || fresh.includes(path)) && isRecordable(path));
  if (!given && !vouched.length) return {};

  const now = fingerprintsOf(vouched);
  const fingerprints = Object.fromEntries(paths.flatMap((path) => {
    const old = Object.hasOwn(thread.fingerprints, path) ? thread.fingerprints[path] : undefined;
    const fingerprint = newerFingerprint(old, now.get(path));
    return fingerprint ? [[path, fingerprint]] : [];
  }));
  if (JSON.stringify([paths, fingerprints]) === JSON.stringify([thread.paths, thread.fingerprints])) return {};
  return { paths, fingerprints, commit: vouched.length && store.here ? headCommit(store.here) : undefined };
}

export type Fingerprinter = (paths: readonly string[]) => ReadonlyMap<string, string>;

/**
 * Gives each file's fingerprint: its content now and, after a slash, its content in HEAD if that differs. A glob has
 * none. Git is asked once about each path.
 */
export function fingerprinter({ here }: Checkout): Fingerprinter {
  const known = new Map<string, string>();
  return (paths) => {
    const unknown = paths.filter((path) => !known.has(path) && isRecordable(path));
    if (!here || !unknown.length) return known;
    const [onDisk, inHead] = [contentOnDisk(here, unknown), contentInHead(here, unknown)];
    for (const path of onDisk ? unknown : []) {
      const now = onDisk!(path);
      const isGlob = now === ABSENT && /[*?{]/.test(path);
      known.set(path, isGlob ? "" : [...new Set([now, inHead?.(path) ?? now])].join("/"));
    }
    return known;
  };
}

/** Committing what was summarised is no reason to write anything again. */
export function newerFingerprint(old: string | undefined, now: string | undefined): string | undefined {
  return !now || now === old?.split("/")[0] ? old : now;
}

/** Paths as they are recorded. One that leads outside the checkout is refused. */
export function recordedPaths(store: Checkout, paths: readonly string[]): string[] {
  return [...new Set(paths.map((path) => pathInCheckout(store, path) ?? refuse(path)))];
}

/** A path as it is recorded: from the top of the checkout. Undefined for one that leads outside it. */
export function pathInCheckout(store: Checkout, path: string, from?: string): string | undefined {
  if (!path.trim() || path.length > 1_000 || path.includes("\0")) return undefined;
  const { checkout } = store;
  const absolute = canonical(/^(?:[/\\]|[a-z]:)/i.test(path) ? path : `${from ?? checkout}/${path}`);
  return absolute !== checkout && isWithin(checkout, absolute) ? relative(checkout, absolute) : undefined;
}

function refuse(path: string): never {
  throw new Problem(`"${excerpt(path)}" is not a path inside the repository.`, "Give paths from its top folder.");
}

/** Paths are edited by hand too, and one that leaves the repository is never looked at. */
export function isRecordable(path: string): boolean {
  return /^[^/\\\0][^\0]*$/.test(path) && !/^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(path);
}

/** The path that someone may mean by a text: from their folder if it is there, else from the top of the checkout. */
export function fileMeantBy(store: Checkout, text: string, cwd: string | undefined): string | undefined {
  const near = pathInCheckout(store, text.trim(), cwd);
  if (near && statOf(join(store.checkout, near))) return near;
  return /^\S*[./]\S*$/.test(text.trim()) ? pathInCheckout(store, text.trim()) : undefined;
}
