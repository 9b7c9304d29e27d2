import type { Details } from "../markdown/details.ts";
import { isWithin } from "../util/paths.ts";
import { hasWildcard, matchesGlob } from "./globs.ts";

/** Whether the checkout has a file or folder with this path from its top. */
export type Exists = (path: string) => boolean;

/** How an agent's user mentions a file, and how compilers and hosting sites name a place in one. */
const MARKS = /^@(?=.)|(?<=.)(?::\d+(?:[:-]\d+)?:?|#L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?)$/g;
/** Most paths have none of these, and so match only files that have them in their own path. */
const MORE_THAN_A_NAME = /[^\w ./-]|^\/|\/$/;

export function withoutMarks(path: string): string {
  return path.replace(MARKS, "");
}

/** Whether an item's paths cover a file. The last one that matches decides. */
export function covers({ paths = [], was = [] }: Details, file: string, exists: Exists): boolean {
  const composed = file.normalize();
  for (let i = paths.length - 1; i >= 0; i--) {
    const path = paths[i]!;
    if (!MORE_THAN_A_NAME.test(path) && !composed.includes(path)) continue;
    if (isWithin(path.normalize(), composed)) return true;
    const pattern = withoutException(path);
    if (!hadContent(was[i]) && matchesPath(pattern, composed, exists)) return pattern === path;
  }
  return false;
}

/** Whether a path of either item's covers one of the other's. */
export function overlap(a: Details, b: Details, exists: Exists): boolean {
  const coversOne = (outer: Details, { paths = [] }: Details): boolean =>
    paths.some((path) => !isException(path) && covers(outer, path, exists));
  return coversOne(a, b) || coversOne(b, a);
}

export function isException(path: string): boolean {
  return path.startsWith("!");
}

export function withoutException(path: string): string {
  return isException(path) ? path.slice(1) : path;
}

/** Whether a path, unless something has that very name, is a way to match files rather than a file's name. */
export function isPattern(path: string): boolean {
  return hasWildcard(path) || /^[!/]|\/$/.test(path);
}

/** Whether a path stands for one place, so that with nothing there its file is gone. `was` is its fingerprint. */
export function isOnePlace(path: string, was?: string): boolean {
  return hadContent(was) || (path.includes("/") && !isPattern(path));
}

/** A path that is there from the top, just as it is written, means only that. */
function matchesPath(path: string, file: string, exists: Exists): boolean {
  const spellings = [...new Set([path, withoutMarks(path)])];
  if (!spellings.some((each) => matchesGlob(each.normalize(), file))) return false;
  const literal = spellings.find(exists);
  return literal === undefined || isWithin(literal.normalize(), file);
}

function hadContent(fingerprint = ""): boolean {
  return /\w/.test(fingerprint);
}
