import { digest } from "../util/text.ts";

const MAX_ID = 64;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/**
 * Version 0.4 gave the first title with no Latin letters the empty id, and later ones `-2`, `-3`.
 * We call the empty one `-1`, which no title produces, and leave its file where it is.
 */
export const EMPTY_ID = "-1";

/** Longer than we would make, because version 0.4 set no limit. */
export function isId(text: string): boolean {
  return /^[a-z0-9-]{1,200}$/.test(text);
}

/** An id as files and callers give it. */
export function idFrom(stored: string): string {
  return stored.trim().toLowerCase() || EMPTY_ID;
}

export function fileStem(id: string): string {
  return id === EMPTY_ID ? "" : id;
}

export async function slugOf(text: string): Promise<string> {
  const ascii = /^[ -~]*$/.test(text) ? text : (await import("any-ascii")).default(text);
  return ascii.toLowerCase().split(/[^a-z0-9]+/).filter(Boolean).join("-");
}

/** The id that a title asks for, before collisions. */
export async function idFor(title: string): Promise<string> {
  const slug = await slugOf(title) || `x-${digest(title).slice(-6)}`;
  return WINDOWS_DEVICE.test(slug) ? `${slug}-1` : slug;
}

export function freeId(wanted: string, isTaken: (id: string) => boolean): string {
  for (let n = 1;; n++) {
    const suffix = n === 1 ? "" : `-${n}`;
    const id = wanted.slice(0, MAX_ID - suffix.length).replace(/-$/, "") + suffix;
    if (!isTaken(id)) return id;
  }
}

/** The short name that people use for the item with this digest. Its first character says too little. */
export function shortId(identity: string): string {
  return identity.slice(1, 8);
}
