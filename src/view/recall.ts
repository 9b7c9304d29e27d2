import { type Document, labelled } from "../model/document.ts";
import { covers, type Exists } from "../model/item_paths.ts";
import { timeOf } from "../model/supersession.ts";
import type { ViewItem } from "../model/view.ts";
import { distinctBy } from "../util/lists.ts";
import { compare } from "../util/text.ts";
import { endsWithPath, filesNamedIn, itemsNaming, namesFile } from "./by_file.ts";
import { itemsWithPaths } from "./item_index.ts";
import type { Memory } from "./memory.ts";
import { fittingPrompt, fittingStep, hasSubject, sharesOfEnough } from "./rank.ts";

// What each occasion recalls, the best first. Whether it was given before, and how much fits, is for the caller.

/** A memory, and the checkout that its items' paths are read in. */
export interface Searchable {
  memory: Memory;
  exists: Exists;
}

export interface AboutFiles {
  rules: ViewItem[];
  items: ViewItem[];
}

/** A recalled item is never cut below this: less of one seldom has its point. */
export const SHORTEST_RECALLED = 400;
/** An item that names more files than this is about none of them in particular. */
const FEW_FILES = 3;
/** Its paths already speak for such an item, so it needs only this share of the fit that a prompt needs. */
const FITS_THE_WORK = 0.5;
/** A much-discussed file must not crowd out what a prompt's words are about. */
const MOST_BY_FILE = 2;

/** By its words, after what is about the files that it names. */
export function recallForText(searchable: Searchable, text: string): ViewItem[] {
  const files = filesNamedIn(text);
  // People name a file by the end of its path, or paste it from the top of the disk.
  const isNamed = (path: string): boolean => files.some((file) => endsWithPath(path, file) || endsWithPath(file, path));
  const covering = !files.length
    ? []
    : itemsWithPaths(searchable.memory.index).filter((document) =>
      coversAny(searchable, document, files) || document.details.paths?.some(isNamed)
    );
  const words = unlessOnlyFiles(text);
  const { rules, items } = aboutFiles(searchable, covering, (document) => isAboutOne(document, isNamed), () => text);
  const byFile = [...rules, ...items].slice(0, MOST_BY_FILE);
  return distinctBy([...byFile, ...itemsFor(searchable, fittingPrompt(searchable.memory.index, words))], keyOf);
}

/** `texts` are what the agent wrote or ran, or parts of that. */
export function recallForStep(
  searchable: Searchable,
  texts: readonly string[],
  latestPrompt: () => string,
): ViewItem[] {
  return itemsFor(searchable, fittingStep(searchable.memory.index, texts, () => unlessOnlyFiles(latestPrompt())));
}

export function recallForFiles(searchable: Searchable, files: readonly string[], workInHand: () => string): AboutFiles {
  const { naming, covering } = mentioning(searchable, files);
  const isAbout = (document: Document): boolean =>
    isAboutOne(document, (path) => files.some((file) => endsWithPath(file, path))) ||
    (naming.includes(document) && opensWithOne(labelled(document), files));
  return aboutFiles(searchable, [...naming, ...covering], isAbout, workInHand);
}

/** All that covers or names a file, however loosely: the rules first, then the newest. */
export function allAboutFile(searchable: Searchable, file: string): ViewItem[] {
  const { naming, covering } = mentioning(searchable, [file]);
  const { rules, items } = aboutFiles(searchable, [...naming, ...covering], () => true, () => "");
  return [...rules, ...items];
}

function mentioning(searchable: Searchable, files: readonly string[]): { naming: Document[]; covering: Document[] } {
  return {
    naming: files.flatMap((file) => itemsNaming(searchable.memory.index, file)),
    covering: itemsWithPaths(searchable.memory.index).filter((document) => coversAny(searchable, document, files)),
  };
}

/** Every rule among some documents, and the items that are about the very file or fit the work, the most fitting first. */
function aboutFiles(
  searchable: Searchable,
  documents: readonly Document[],
  isAboutTheFile: (document: Document) => boolean,
  workInHand: () => string,
): AboutFiles {
  const { rules = [], others = [] } = Object.groupBy(
    documents.toReversed(),
    ({ section }) => section === "constraints" ? "rules" : "others",
  );
  const shares = sharesOfEnough(searchable.memory.index, others.length ? unlessOnlyFiles(workInHand()) : "");
  const shareOf = (document: Document): number => shares.get(document) ?? 0;
  const wanted = others.filter((document) => shareOf(document) >= FITS_THE_WORK || isAboutTheFile(document));
  const newestFirst = (a: ViewItem, b: ViewItem): number => compare(timeOf(b), timeOf(a));
  return {
    rules: itemsFor(searchable, rules).sort(newestFirst),
    items: itemsFor(searchable, wanted).sort((a, b) => shareOf(b.document) - shareOf(a.document) || newestFirst(a, b)),
  };
}

/** "Update README.md" has nothing to do with an item that merely lists that file. */
function unlessOnlyFiles(prompt: string): string {
  const files = filesNamedIn(prompt);
  return !files.length || hasSubject(files.reduce((rest, file) => rest.replaceAll(file, ""), prompt)) ? prompt : "";
}

/** Whether it has a few paths, of which one is a wanted file itself: no folder of it, and no glob. */
function isAboutOne({ details: { paths = [] } }: Document, isWanted: (path: string) => boolean): boolean {
  return paths.length <= FEW_FILES && paths.some(isWanted);
}

/** Whether a text names a few files, and one of these in the part of it that is never cut. */
function opensWithOne(text: string, files: readonly string[]): boolean {
  const opening = text.slice(0, SHORTEST_RECALLED).normalize();
  return filesNamedIn(text).length <= FEW_FILES && files.some((file) => namesFile(opening, file.normalize()));
}

function coversAny({ exists }: Searchable, { details }: Document, files: readonly string[]): boolean {
  return details.paths !== undefined && files.some((file) => covers(details, file, exists));
}

/** For each document, the item if it may be recalled, or what has replaced it. */
function itemsFor({ memory }: Searchable, documents: readonly Document[]): ViewItem[] {
  if (!documents.length) return [];
  const view = memory.viewOf(documents);
  return distinctBy(documents.flatMap(({ key }) => view.recallable(key) ?? []), keyOf);
}

export function keyOf({ document }: ViewItem): string {
  return document.key;
}
