import { ABSENT, contentInHead, contentOnDisk } from "../git/content.ts";
import { headCommit } from "../git/refs.ts";
import { isPattern } from "../model/item_paths.ts";
import { MAX_PATHS } from "../model/limits.ts";
import type { Thread } from "../model/thread.ts";
import type { Checkout } from "../store/locate.ts";
import { isRecordable } from "./checkout_paths.ts";

export interface Described {
  /** These, and no others. */
  given?: readonly string[];
  /** Otherwise these, on top of the thread's own. */
  edited: readonly string[];
  /** A new State vouches for all its files as they are now; an addition only for those that it brings. */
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
      const isGlob = now === ABSENT && isPattern(path);
      known.set(path, isGlob ? "" : [...new Set([now, inHead?.(path) ?? now])].join("/"));
    }
    return known;
  };
}

/** Committing what was summarised is no reason to write anything again. */
export function newerFingerprint(old: string | undefined, now: string | undefined): string | undefined {
  return !now || now === old?.split("/")[0] ? old : now;
}
