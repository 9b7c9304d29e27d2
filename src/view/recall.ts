import type { Document } from "../model/document.ts";
import { covers, type Exists, isException } from "../model/item_paths.ts";
import { timeOf } from "../model/supersession.ts";
import type { View, ViewItem } from "../model/view.ts";
import { distinctBy } from "../util/lists.ts";
import { clip, compare } from "../util/text.ts";
import { filesNamedIn, itemsNaming } from "./by_file.ts";
import { type Hit, rankItems, relevant } from "./rank.ts";
import type { Index } from "./segment.ts";

// What each occasion recalls, the best first. Whether it was given before, and how much fits, is for the caller.

/** A view, the index of its items, and the checkout that their paths are read in. */
export interface Searchable {
  view: View;
  index: Index<Document>;
  exists: Exists;
}

/** Only the first few of these can be shown. */
const MOST_BY_FILE = 200;

/** By its words, after whatever is about the files that it names. */
export function recallForText(memory: Searchable, text: string): ViewItem[] {
  const hits = rankItems(memory.index, text);
  const files = filesNamedIn(text);
  // People name a file by the end of its path, or paste it from the top of the disk.
  const isNamed = (path: string): boolean =>
    !isException(path) &&
    files.some((file) => path.endsWith(`/${file}`) || (path.includes("/") && file.endsWith(`/${path}`)));
  const isAbout = (document: Document): boolean =>
    coversAny(memory, document, files) || (document.details.paths?.some(isNamed) ?? false);
  const byFile = files.length ? inOrderOfUse(memory, memory.index.contents.filter(isAbout), hits) : [];
  const byWords = relevant(hits).flatMap(({ content }) => memory.view.recallable(content.key) ?? []);
  // A much-discussed file must not crowd out what the words are about.
  return distinctBy([...byFile.slice(0, 3), ...byWords, ...byFile], ({ document }) => document.key);
}

/** `workInHand` is asked for only if there is something to put in order. */
export function recallForFiles(memory: Searchable, files: readonly string[], workInHand: () => string): ViewItem[] {
  const documents = [
    ...files.flatMap((file) => itemsNaming(memory.index, file)),
    ...memory.index.contents.filter((document) => coversAny(memory, document, files)),
  ];
  const hits = documents.length > 1 ? rankItems(memory.index, `${workInHand()}\n${files.join(" ")}`) : [];
  return inOrderOfUse(memory, documents, hits);
}

/** An error has many words that any other might have too, so each item must match clearly by itself. */
export function recallForFailure(memory: Searchable, command: string, error: string): ViewItem[] {
  const hits = rankItems(memory.index, `${clip(command, 1_000)}\n${error}`).filter(({ evidence }) => evidence > 0);
  const found = hits.flatMap(({ content }) => memory.view.recallable(content.key) ?? []);
  return distinctBy(
    found.filter(({ document }) => document.section === "dead-ends" || document.section === "decisions"),
    ({ document }) => document.key,
  );
}

function coversAny({ exists }: Searchable, { details }: Document, files: readonly string[]): boolean {
  return details.paths !== undefined && files.some((file) => covers(details, file, exists));
}

/** Constraints first, then the most relevant, then the newest. */
function inOrderOfUse(
  { view }: Searchable,
  documents: readonly Document[],
  hits: readonly Hit<Document>[],
): ViewItem[] {
  const scores = new Map(hits.map(({ content, score }) => [content.key, score]));
  const items = new Set(documents.toReversed().flatMap(({ key }) => view.recallable(key) ?? []));
  const isRule = ({ document }: ViewItem): number => Number(document.section === "constraints");
  const scoreOf = ({ document }: ViewItem): number => scores.get(document.key) ?? 0;
  return [...items].sort((a, b) => isRule(b) - isRule(a) || scoreOf(b) - scoreOf(a) || compare(timeOf(b), timeOf(a)))
    .slice(0, MOST_BY_FILE);
}
