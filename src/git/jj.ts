import { statOf } from "../util/files.ts";
import { git } from "./run.ts";
import { TRUNK_NAMES } from "./trunk_names.ts";

const LOCAL = "refs/heads/";
const ORIGIN = "refs/remotes/origin/";

/** Whether this is the top of a checkout of Jujutsu's. */
export function usesJj(top: string): boolean {
  return statOf(`${top}/.jj`)?.isDirectory ?? false;
}

/**
 * jj keeps HEAD detached at the working copy's parent, and gives git its bookmarks as branches. So the branch is the
 * trunk if that is at HEAD, here or on origin, and else the only bookmark that is.
 */
export function bookmarkAtHead(top: string): string | undefined {
  const format = "--format=%(refname) %(symref)";
  const lines = git(top, "for-each-ref", "--points-at=HEAD", format, LOCAL, ORIGIN)?.split("\n") ?? [];
  const refs = new Map(lines.map((line) => line.split(" ") as [string, string]));
  const trunk = TRUNK_NAMES.find((name) => refs.has(LOCAL + name) || refs.has(ORIGIN + name)) ??
    refs.get(`${ORIGIN}HEAD`)?.slice(ORIGIN.length);
  const bookmarks = [...refs.keys()].filter((ref) => ref.startsWith(LOCAL)).map((ref) => ref.slice(LOCAL.length));
  return trunk || (bookmarks.length === 1 ? bookmarks[0] : undefined);
}
