// The index of items has tags beside their words, so that a recall can find what it needs without reading the rest.
import { type Document, labelled } from "../model/document.ts";
import { namesBearingOn } from "../model/resolve.ts";
import { joinLines } from "../util/text.ts";
import { type Index, type Terms, termsOf } from "./segment.ts";

const HAS_PATHS = " paths";

export function termsOfItems(documents: readonly Document[]): Terms {
  const tagsOf = (
    document: Document,
  ): string[] => [...nameTags(document), ...document.details.paths ? [HAS_PATHS] : []];
  return termsOf(documents.map(indexedText), documents.map(tagsOf));
}

export function itemsWithPaths(index: Index<Document>): Document[] {
  return index.having(HAS_PATHS);
}

/** The numbers of these documents and of all that bear on their states, however indirectly. */
export function relatedTo(index: Index<Document>, documents: readonly Document[]): Set<number> {
  const numbers = new Set<number>();
  const tags = new Set(documents.flatMap(nameTags));
  for (const tag of tags) {
    for (const number of index.postingsOf(tag).texts) {
      numbers.add(number);
      for (const further of nameTags(index.at(number))) tags.add(further);
    }
  }
  return numbers;
}

function indexedText(document: Document): string {
  return document.kind === "heading" ? "" : joinLines(labelled(document), document.details.findBy);
}

/** Someone may have written any text as the name of what an item supersedes. */
function nameTags(document: Document): string[] {
  return namesBearingOn(document).map((name) => ` =${name.replace(/\s/g, "")}`);
}
