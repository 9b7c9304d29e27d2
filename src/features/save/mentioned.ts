import { candidatesIn, UNCOMMITTED } from "../../context/outdated/mentions.ts";
import { CodeSearch, Unanswered } from "../../git/code_search.ts";
import { headCommit } from "../../git/refs.ts";
import type { Details } from "../../markdown/details.ts";
import { isLasting } from "../../markdown/sections.ts";
import type { Item } from "../../model/item.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import type { Checkout } from "../../store/locate.ts";
import { endsWithPath } from "../../view/by_file.ts";
import { entryAt } from "../../workspace/checkout_paths.ts";

/** For an item, what its details record of the files and the names in the code that it mentions. */
export type NamesOf = (item: Item) => Details["names"];

const PATIENCE_MS = 1_500;
/** They must fit in a command line. A save with more is an import. */
const MOST_ASKED = 200;

/** Looks up what some new items mention. That searches the repository, so it is done before the lock is taken. */
export function lookUpMentions(store: Checkout | undefined, written: Summary): NamesOf {
  const all = itemsOf(written).filter(({ section }) => isLasting(section)).map(candidatesOf);
  const asked = (kind: "files" | "names"): string[] =>
    [...new Set(all.flatMap((each) => each[kind]))].slice(0, MOST_ASKED);
  const isAnyMentioned = all.some(({ files, names }) => files.length + names.length > 0);
  const places = isAnyMentioned && store?.here && headCommit(store.here)
    ? placesOf(store, asked("files"), asked("names"))
    : undefined;
  return (item) => {
    const { files, names } = candidatesOf(item);
    const candidates = [...files, ...names];
    if (!places || !candidates.length) return undefined;
    return Object.fromEntries([...places].filter(([text]) => candidates.includes(text)));
  };
}

function candidatesOf({ section, wording }: Item): { files: string[]; names: string[] } {
  return candidatesIn(section, wording);
}

/** Undefined if git couldn't say. */
function placesOf(
  store: Checkout,
  files: readonly string[],
  names: readonly string[],
): Map<string, string> | undefined {
  const search = new CodeSearch(store.here!, PATIENCE_MS);
  try {
    return new Map([...placesOfFiles(store, search, files), ...placesOfNames(search, names)]);
  } catch (error) {
    if (error instanceof Unanswered) return undefined;
    throw error;
  }
}

function placesOfFiles(store: Checkout, search: CodeSearch, files: readonly string[]): [string, string][] {
  const onDisk = search.onDisk(files).filter((path) => entryAt(store, path));
  const found = files.flatMap((file): [string, string][] => {
    const path = onDisk.includes(file) ? file : onDisk.find((each) => endsWithPath(each, file));
    return path ? [[file, path]] : [];
  });
  const committed = search.inHead(found.map(([, path]) => path));
  const { old = [], fresh = [] } = Object.groupBy(found, ([, path]) => committed.includes(path) ? "old" : "fresh");
  const deleted = search.deletionsOf(fresh.map(([, path]) => path));
  return [...old, ...asUncommitted(fresh.filter(([, path]) => !deleted.has(path)))];
}

function placesOfNames(search: CodeSearch, names: readonly string[]): [string, string][] {
  const found = search.placesOf(names, "on disk");
  const inHead = search.placesOf([...found.keys()], "HEAD");
  const fresh = [...found].filter(([name]) => !inHead.has(name));
  const removed = search.removalsOf(fresh.map(([name]) => name), fresh.map(([, path]) => path));
  return [...inHead, ...asUncommitted(fresh.filter(([name]) => !removed.has(name)))];
}

/** Such a thing counts as gone once history has its removal, so one that is being brought back must be left out. */
function asUncommitted(places: readonly [string, string][]): [string, string][] {
  return places.map(([text, path]) => [text, path + UNCOMMITTED]);
}
