import { ABSENT } from "../../git/content.ts";
import { codeNamesIn } from "../../language/code_names.ts";
import type { Details } from "../../markdown/details.ts";
import { type Document, wordingIn } from "../../model/document.ts";
import { isOnePlace, isPattern } from "../../model/item_paths.ts";
import { DAY_MS } from "../../util/time.ts";
import { endsWithPath, filesNamedIn, namesFile } from "../../view/by_file.ts";
import { isRecordable } from "../../workspace/checkout_paths.ts";

/** Something in the repository that an item speaks of. */
export interface Mention {
  kind: "file" | "name";
  /** The path, or the name. A file that is named without its folder may move. */
  text: string;
  /** Where it was. */
  files: string[];
  /**
   * Absent if it was committed when the item was saved. Otherwise it is gone only if a commit after this time, in seconds,
   * removed it: it may be uncommitted still, or never have been the repository's.
   */
  ifRemovedAfter?: number;
  /** Whether the item's words have it, and not only its paths. */
  isInText: boolean;
}

export const UNCOMMITTED = "?";
const MOST_IN_TEXT = 8;

/** The files and the names that some words may be about. A dead end's are meant to be gone. */
export function candidatesIn(section: string, wording: string): { files: string[]; names: string[] } {
  if (section === "dead-ends") return { files: [], names: [] };
  const files = filesNamedIn(wording).filter((file) => isRecordable(file) && !isPattern(file));
  return { files: files.slice(0, MOST_IN_TEXT), names: codeNamesIn(wording).slice(0, MOST_IN_TEXT) };
}

export function mentionsOf(document: Document): Mention[] {
  const { details, section } = document;
  const wording = wordingIn(document);
  const ofPaths = pathsOf(details, wording);
  const ownFiles = ofPaths.map(({ text }) => text);
  const { files, names } = candidatesIn(section, wording);
  const otherFiles = files.filter((file) => !details.paths?.some((path) => endsWithPath(path, file)));
  return [
    ...ofPaths,
    ...otherFiles.flatMap((text) => located(details, { kind: "file", text, files: [text], isInText: true })),
    ...names.flatMap((text) => located(details, { kind: "name", text, files: ownFiles, isInText: true })),
  ];
}

/** The details of an item that holds although these are gone. */
export function despite(details: Details, gone: readonly Mention[]): Details {
  const { paths = [], was = [], names = {} } = details;
  const isGone = (mentioned: string): boolean => gone.some(({ text }) => text === mentioned);
  return {
    ...details,
    was: paths.map((path, i) => isGone(path) ? ABSENT : was[i] ?? ""),
    names: Object.fromEntries(Object.entries(names).filter(([name]) => !isGone(name))),
  };
}

function pathsOf(details: Details, wording: string): Mention[] {
  const { paths = [], was = [] } = details;
  return paths.flatMap((path, i): Mention[] => {
    const [onDisk = "", inHead = onDisk] = (was[i] ?? "").split("/");
    if (!isRecordable(path) || !isOnePlace(path, was[i]) || onDisk === ABSENT) return [];
    const mention: Mention = { kind: "file", text: path, files: [path], isInText: namesFile(wording, path) };
    if (!onDisk) return [{ ...mention, ifRemovedAfter: savedAt(details) }];
    return [inHead === ABSENT ? { ...mention, ifRemovedAfter: Date.parse(details.at ?? "") / 1_000 || 0 } : mention];
  });
}

/** An item that was written by hand, or by an earlier release, doesn't say where things were. Then `guess` stands. */
function located(details: Details, guess: Mention): Mention[] {
  const { names } = details;
  if (!names) return guess.files.length ? [{ ...guess, ifRemovedAfter: savedAt(details) }] : [];
  const place = Object.hasOwn(names, guess.text) ? names[guess.text]! : "";
  const isCommitted = !place.endsWith(UNCOMMITTED);
  const file = isCommitted ? place : place.slice(0, -UNCOMMITTED.length);
  if (!isRecordable(file)) return [];
  return [{ ...guess, files: [file], ifRemovedAfter: isCommitted ? undefined : 0 }];
}

/** Of a day, its end. */
function savedAt({ at = "" }: Details): number {
  return (Date.parse(at) + (at.includes("T") ? 0 : DAY_MS)) / 1_000 || 0;
}
