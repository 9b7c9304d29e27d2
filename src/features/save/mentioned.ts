import { candidatesIn, UNCOMMITTED } from "../../context/outdated/mentions.ts";
import { CodeSearch, Unanswered } from "../../git/code_search.ts";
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
  const places = store?.here && placesOf(store, asked("files"), asked("names"));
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

function placesOf(store: Checkout, files: readonly string[], names: readonly string[]): Map<string, string> {
  const search = new CodeSearch(store.here!, PATIENCE_MS);
  const places = new Map<string, string>();
  try {
    const onDisk = search.onDisk(files).filter((path) => entryAt(store, path));
    const paths = new Map(files.flatMap((file) => {
      const path = onDisk.includes(file) ? file : onDisk.find((each) => endsWithPath(each, file));
      return path ? [[file, path]] : [];
    }));
    const committed = search.inHead([...paths.values()]);
    for (const [file, path] of paths) places.set(file, committed.includes(path) ? path : path + UNCOMMITTED);

    const found = search.placesOf(names, "on disk");
    const inHead = search.placesOf([...found.keys()], "HEAD", [...found.values()]);
    for (const [name, path] of found) places.set(name, inHead.get(name) ?? path + UNCOMMITTED);
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
  }
  return places;
}
