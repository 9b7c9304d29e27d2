import type { PageFinding, PageItem } from "../data.ts";

/** An empty value lets everything through. */
export interface Filter {
  words: string[];
  kind: string;
  folder: string;
  author: string;
  state: string;
  thread: string;
}

export const NO_FILTER: Readonly<Filter> = { words: [], kind: "", folder: "", author: "", state: "", thread: "" };

const searchedTexts = new Map<PageItem | PageFinding, string>();

export function wordsIn(query: string): string[] {
  return folded(query).split(/\s+/).filter(Boolean);
}

export function isNarrowed({ words, ...choices }: Filter): boolean {
  return words.length > 0 || Object.values(choices).some(Boolean);
}

/** By all but the thread, so that the tree can show where the matches are. */
export function matches(item: PageItem, { words, kind, folder, author, state }: Filter): boolean {
  return (!kind || item.kind === kind) && (!author || item.author === author) && (!state || item.state === state) &&
    (!folder || foldersOf(item).includes(folder)) && words.every((word) => searchedText(item).includes(word));
}

/** What has landed is in the thread that it came from, and in the one that it now holds in. */
export function threadsOf({ thread, home }: PageItem): string[] {
  return thread === home ? [thread] : [thread, home];
}

/** A finding goes with its items. One that quotes only the user can be found by its words. */
export function findingMatches(finding: PageFinding, filter: Filter, matchingIds: ReadonlySet<string>): boolean {
  if (finding.ids.some((id) => matchingIds.has(id))) return true;
  const text = searchedText(finding);
  return !isNarrowed({ ...filter, words: [] }) && filter.words.every((word) => text.includes(word));
}

/** Every folder on the way to each of its paths, as far as the first wildcard. A last name with a dot is a file's. */
export function foldersOf({ paths }: PageItem): string[] {
  return paths.flatMap((path) => {
    const names = path.split("/");
    const end = names.findIndex((name, i) => /[*?{]/.test(name) || (i === names.length - 1 && name.includes(".")));
    const folders = (end < 0 ? names : names.slice(0, end)).filter(Boolean);
    return folders.map((_, i) => folders.slice(0, i + 1).join("/"));
  });
}

export function searchedText(entry: PageItem | PageFinding): string {
  if (!searchedTexts.has(entry)) searchedTexts.set(entry, folded(searchedParts(entry).join("\n")));
  return searchedTexts.get(entry)!;
}

function searchedParts(entry: PageItem | PageFinding): (string | undefined)[] {
  if ("quotes" in entry) return [entry.title, ...entry.quotes.map(({ text }) => text)];
  const { id, topics = [], text, author, paths, findBy } = entry;
  return [id, ...topics, text, author, ...paths, findBy];
}

function folded(text: string): string {
  return text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();
}
