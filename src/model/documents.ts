import { newHeading } from "../markdown/heading.ts";
import { isSectionKey, SECTION_TITLES } from "../markdown/sections.ts";
import { digest } from "../util/text.ts";
import { fullDetails } from "./attribution.ts";
import { deadEndOf, leaving, whyAbandoned } from "./carrying.ts";
import type { Document } from "./document.ts";
import { shortId } from "./ids.ts";
import { formerKeysOf, type Item, releasedKeyOf } from "./item.ts";
import { shownText } from "./shown.ts";
import { type Part, type Summary, topicsOf, trailIn } from "./summary.ts";
import type { Thread } from "./thread.ts";

/** All that readers may be shown of a thread, in its written order. */
export function documentsOf(thread: Thread): Document[] {
  const { summary, status } = thread;
  const documents = summary.flatMap((part, i): Document[] => {
    if (isBare(part, summary[i + 1])) return [bareHeading(part)];
    const items = shownItems(part);
    return documentsIn([part]).flatMap((bare, j) => {
      const item = items[j]!;
      const document: Document = { ...bare, details: { ...bare.details, author: fullDetails(item, thread).author } };
      const away = leaving(item, part, thread);
      if (away === item) return document;
      const [named] = status === "abandoned" ? [] : documentsIn([{ ...part, items: [away] }]);
      return [{ ...document, isReason: true }, ...named ? [{ ...named, standsFor: item.key }] : []];
    });
  });
  if (status === "abandoned") {
    documents.push({ ...documentsIn(deadEndOf(thread))[0]!, standsFor: whyAbandoned(thread).item?.key ?? "" });
  }
  return documents;
}

/** The items of some parts that show anything. */
export function documentsIn(summary: Summary): Document[] {
  return summary.flatMap((part) => {
    const headings = headingsOf(part);
    const topics = topicsOf(part).map(shownText);
    return shownItems(part).map((item): Document => {
      const { identity, key, kind, section, shown, details = {} } = item;
      const formerKeys = formerKeysOf(item);
      const releasedKey = formerKeys.length ? releasedKeyOf(item) : key;
      return {
        id: shortId(key),
        identity,
        key,
        ...formerKeys.length && { formerKeys },
        ...releasedKey !== key && { releasedKey },
        kind,
        section,
        headings,
        ...topics.length && { topics },
        text: shown,
        details,
      };
    });
  });
}

function shownItems({ items }: Part): Item[] {
  return items.filter(({ kind, wording }) => kind !== "aside" && wording);
}

function isBare({ items, headings }: Part, next: Part | undefined): boolean {
  const own = headings.at(-1);
  const isParent = !own?.isTitle && (next?.headings.length ?? 0) > headings.length;
  return !items.length && !isParent && !own?.opens;
}

function bareHeading(part: Part): Document {
  const headings = headingsOf(part);
  const key = digest(part.path);
  const text = headings.pop()!;
  return { id: "", identity: key, key, kind: "heading", section: part.section, headings, text, details: {} };
}

/** Sections by their usual names, and each heading a level below the one above. */
function headingsOf({ headings }: Part): string[] {
  return trailIn(headings).map(({ name, title, isTitle }, depth) => {
    const level = isTitle ? 1 : Math.min(depth + 2, 6);
    return shownText(newHeading(isSectionKey(name) ? SECTION_TITLES[name] : title, level).source);
  });
}
