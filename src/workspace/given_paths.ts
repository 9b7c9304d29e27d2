import { filesOfCheckout } from "../git/tracking.ts";
import { hasWildcard, matchesGlob } from "../model/globs.ts";
import { covers, isException, withoutException, withoutMarks } from "../model/item_paths.ts";
import type { Checkout } from "../store/locate.ts";
import { ifReachable } from "../util/files.ts";
import { isWithin, pathFrom } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import { entryAt, existenceIn, isRecordable, pathInCheckout, spellingOnDisk } from "./checkout_paths.ts";

/** Outside git nothing says which folders to pass over, so a walk gives up here. */
const MOST_WALKED = 20_000;

/** Reads the paths that someone gives for an item. */
export class GivenPaths {
  #listing?: { files?: string[] };

  constructor(readonly store: Checkout) {}

  /** As they are recorded. One that leads outside the checkout is refused. */
  all(texts: readonly string[]): string[] {
    return [...new Set(texts.map((text) => this.one(text) ?? refuse(text)))];
  }

  /** As it is recorded. Undefined for one that leads outside the checkout. */
  one(given: string): string | undefined {
    const text = withForwardSlashes(given.trim());
    const existing = this.#existing(text);
    if (existing) return existing;
    const pattern = withoutException(text);
    const isUnmarked = withoutMarks(pattern) === pattern || this.#files?.some((file) => matchesGlob(pattern, file));
    const plain = isUnmarked ? pattern : withoutMarks(pattern);
    const path = this.#existing(plain) ?? this.#fromTop(plain);
    return path && (isException(text) ? `!${path}` : path);
  }

  /** Those of an item's recorded paths that match no file. So does an exception with nothing before it. */
  unmatched(paths: readonly string[]): string[] {
    const exists = existenceIn(this.store);
    const matchesSome = (path: string): boolean =>
      exists(path) || (this.#files?.some((file) => covers({ paths: [path] }, file, exists)) ?? true);
    return paths.filter((path, i) =>
      !exists(path) && (paths.slice(0, i + 1).every(isException) || !matchesSome(withoutException(path)))
    );
  }

  /** Undefined if they can't be listed. */
  get #files(): string[] | undefined {
    const { here, checkout } = this.store;
    this.#listing ??= { files: here ? filesOfCheckout(here) : walked(checkout) };
    return this.#listing.files;
  }

  #existing(text: string): string | undefined {
    const path = text.includes("\\") ? undefined : pathInCheckout(this.store, text);
    return path && spellingOnDisk(this.store, path);
  }

  /** The folders before its first wildcard are tidied as any path is. The rest stays as it is written. */
  #fromTop(text: string): string | undefined {
    const { checkout } = this.store;
    const names = this.#withoutTop(text).split("/");
    const wild = names.findIndex(hasWildcard);
    const cut = wild < 0 ? names.length : wild;
    const [start, rest] = [names.slice(0, cut).join("/"), names.slice(cut).filter(Boolean)];
    const isTop = cut === 0 || (start !== "" && pathFrom(checkout, start) === checkout);
    const folder = isTop ? "" : pathInCheckout(this.store, start);
    if (folder === undefined) return undefined;
    const path = [folder, ...rest].filter(Boolean).join("/");
    if (!isRecordable(path.replaceAll("\\", "_")) || path.length > 1_000) return undefined;
    const existing = this.#existing(path);
    if (existing) return existing;
    // A file that is yet to be made needs none: once it is at the top, its name means only that.
    const isFromTop = hasWildcard(path) ? text.slice(0, -1).includes("/") : /^\/[^/]+\/?$/.test(text);
    const needsAnchor = isFromTop && !path.includes("/");
    return `${needsAnchor ? "/" : ""}${path}${text.endsWith("/") ? "/" : ""}`;
  }

  /** A first slash is the top of the checkout, unless it starts a longer path that no folder there does. */
  #withoutTop(text: string): string {
    const { checkout } = this.store;
    if (isWithin(checkout, text)) return text.slice(checkout.length + 1);
    const [, first, more] = /^\/([^/]+)(\/.)?/s.exec(text) ?? [];
    return first && (!more || hasWildcard(first) || entryAt(this.store, first)) ? text.slice(1) : text;
  }
}

/** A backslash before a mark is an escape in a path that has forward slashes too, or that it starts. */
function withForwardSlashes(text: string): string {
  const mayEscape = text.includes("/") || /^\\[!#]|\\[\] ]/.test(text);
  return text.replace(mayEscape ? /\\(?![*?[\]{}!# ])/g : /\\/g, "/");
}

function walked(top: string): string[] | undefined {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const { name, isDirectory } of ifReachable(`${top}/${folder}`, (dir) => [...Deno.readDirSync(dir)]) ?? []) {
      if (isDirectory) folders.push(`${folder}${name}/`);
      else files.push(folder + name);
    }
    if (files.length + folders.length > MOST_WALKED) return undefined;
  }
  return files;
}

function refuse(path: string): never {
  throw new Problem(`"${excerpt(path)}" is not a path inside the repository.`, "Give paths from its top folder.");
}
