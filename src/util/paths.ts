import { basename, dirname, join, resolve } from "pathe";
import { ifPresent } from "./files.ts";

/** A directory and those above it, nearest first. */
export function* upwardsFrom(dir: string): Generator<string> {
  for (let previous; dir !== previous; [previous, dir] = [dir, dirname(dir)]) yield dir;
}

/** One spelling for a directory: absolute, links followed, with forward slashes. */
export function canonical(path: string): string {
  const absolute = resolve(/^(?:[/\\]|[a-z]:)/i.test(path) ? "/" : Deno.cwd(), path);
  const real = ifPresent(() => Deno.realPathSync(absolute));
  if (real) return resolve(real);
  return dirname(absolute) === absolute ? absolute : join(canonical(dirname(absolute)), basename(absolute));
}

export function isWithin(dir: string, path: string): boolean {
  return path === dir || path.startsWith(dir.endsWith("/") ? dir : `${dir}/`);
}
