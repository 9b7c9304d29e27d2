import { basename, dirname, join, resolve } from "pathe";
import { ifReachable } from "./files.ts";

const IS_WINDOWS = Deno.build.os === "windows";
/** The root of a Windows network path, such as `//nas/share` or `//wsl.localhost/Ubuntu`. */
const SHARE = /^\/\/[^/]+\/[^/]+/;

/** What `resolve` would change in an absolute path. It goes letter by letter, which a hook notices. */
const UNTIDY = /\/\.{0,2}(?:\/|$)|\\/;

/** What is in a canonical folder. `join` would go letter by letter too. */
export function pathIn(dir: string, name: string): string {
  return dir.endsWith("/") ? dir + name : `${dir}/${name}`;
}

/** A directory and those above it, nearest first. Nothing is above a share. */
export function* upwardsFrom(dir: string): Generator<string> {
  for (let previous; dir !== previous; [previous, dir] = [dir, parentFolder(dir)]) yield dir;
}

function parentFolder(dir: string): string {
  return SHARE.exec(dir)?.[0] === dir ? dir : dirname(dir);
}

/** `path` as seen from the absolute `base`, with forward slashes. pathe's own `resolve` drops a share's prefix. */
export function pathFrom(base: string, path: string, isWindows = IS_WINDOWS): string {
  if (!isWindows) return path[0] === "/" && !UNTIDY.test(path) ? path : resolve(base, path);
  const [from, to] = [withoutVerbatimPrefix(base), withoutVerbatimPrefix(path)];
  if (/^[a-z]:/i.test(to)) return resolve(to);
  const whole = SHARE.test(to) ? to : `${to.startsWith("/") ? rootOf(from) : `${from}/`}${to}`;
  const root = rootOf(whole);
  if (!SHARE.test(root)) return resolve(whole);
  return root + resolve("/", whole.slice(root.length)).replace(/\/$/, "");
}

function rootOf(path: string): string {
  return (SHARE.exec(path) ?? /^[a-z]:/i.exec(path))?.[0] ?? "";
}

/** Windows gives a real path as `\\?\C:\…` or `\\?\UNC\nas\…`. */
function withoutVerbatimPrefix(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\/\/\?\/UNC\//i, "//").replace(/^\/\/\?\//, "");
}

/** One spelling for a directory: absolute, links followed, with forward slashes. */
export function canonical(path: string): string {
  const absolute = pathFrom(/^(?:[/\\]|[a-z]:)/i.test(path) ? "/" : Deno.cwd(), path);
  const real = ifReachable(absolute, Deno.realPathSync);
  if (real) return pathFrom("/", real);
  const parent = parentFolder(absolute);
  return parent === absolute ? absolute : join(canonical(parent), basename(absolute));
}

/** Whether a path is on a Windows share that `dir` is not on. Even a look at it would call that machine. */
export function isOnOtherShare(dir: string, path: string): boolean {
  const share = SHARE.exec(path)?.[0];
  return share !== undefined && share.toLowerCase() !== rootOf(dir).toLowerCase();
}

export function isWithin(dir: string, path: string): boolean {
  return path === dir || path.startsWith(dir.endsWith("/") ? dir : `${dir}/`);
}
