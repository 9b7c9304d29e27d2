import { relative } from "pathe";
import { contentInHead, contentOnDisk } from "../git/content.ts";
import { headCommit } from "../git/repo.ts";
import { MAX_PATHS } from "../memory/limits.ts";
import type { Thread } from "../memory/thread.ts";
import type { Store } from "../store/locate.ts";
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

/**
 * The files that a summary describes, each with a fingerprint: its content now and, after a slash, its content in HEAD
 * if that differs.
 */
export function describeFiles(store: Store, thread: Thread, { given, edited, isRewrite }: Described): Partial<Thread> {
  const fresh = [...new Set(given?.map((path) => pathInCheckout(store, path) ?? refuse(path)) ?? edited)];
  const earlier = given ? [] : thread.paths.filter((path) => !fresh.includes(path));
  const paths = [...earlier, ...fresh].slice(-MAX_PATHS);
  const vouched = paths.filter((path) => (isRewrite || fresh.includes(path)) && isRecordable(path));
  if (!given && !vouched.length) return {};

  const repo = vouched.length ? store.here : undefined;
  const [onDisk, inHead] = [repo && contentOnDisk(repo, vouched), repo && contentInHead(repo, vouched)];
  const fingerprints = Object.fromEntries(paths.flatMap((path) => {
    const old = Object.hasOwn(thread.fingerprints, path) ? thread.fingerprints[path] : undefined;
    const now = vouched.includes(path) ? onDisk?.(path) : undefined;
    // Committing what was summarised is no reason to write the thread again.
    if (now === undefined || (now === old?.split("/")[0] && now === inHead?.(path))) return old ? [[path, old]] : [];
    return [[path, [...new Set([now, inHead?.(path) ?? now])].join("/")]];
  }));
  if (JSON.stringify([paths, fingerprints]) === JSON.stringify([thread.paths, thread.fingerprints])) return {};
  return { paths, fingerprints, commit: repo && headCommit(repo) };
}

/** A path as it is recorded: from the top of the checkout. Undefined for one that leads outside it. */
export function pathInCheckout(store: Store, path: string): string | undefined {
  if (!path.trim() || path.length > 1_000 || path.includes("\0")) return undefined;
  const top = store.here?.top ?? store.root;
  const absolute = canonical(/^(?:[/\\]|[a-z]:)/i.test(path) ? path : `${top}/${path}`);
  return absolute !== top && isWithin(top, absolute) ? relative(top, absolute) : undefined;
}

function refuse(path: string): never {
  throw new Problem(`"${excerpt(path)}" is not a path inside the repository.`, "Give paths from its top folder.");
}

/** Paths are edited by hand too, and one that leaves the repository is never looked at. */
export function isRecordable(path: string): boolean {
  return /^[^/\\\0][^\0]*$/.test(path) && !/^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(path);
}
