import { Problem } from "../util/problem.ts";
import { excerpt, listWithin, loose } from "../util/text.ts";
import { type Item, wordingOf } from "./item.ts";
import { isLasting, isSectionKey, SECTION_KEYS, SECTION_TITLES, type SectionKey } from "./sections.ts";
import { asEntry, itemsOf, parseSummary, sectionOf, type Summary } from "./summary.ts";
import { addItems, itemsNotIn, mapItems, removeItems, selectItems, setSection } from "./summary_edits.ts";

export interface Edit {
  content?: string;
  section?: SectionKey;
  replaceSection?: boolean;
  remove?: readonly string[];
}

export interface Edited {
  summary: Summary;
  /** What a rewrite left out, and was kept all the same. */
  kept: Summary;
}

export function isRewrite({ content, section }: Edit): boolean {
  return !section && Boolean(content?.trim());
}

/** The sections that a save replaces instead of adding to. */
export function replacedBy(edit: Edit): readonly SectionKey[] {
  return isRewrite(edit) ? SECTION_KEYS : edit.section && edit.replaceSection ? [edit.section] : [];
}

/** Applies one save. A rewrite drops only what its writer was given. */
export function applyEdit(before: Summary, edit: Edit, wasGiven: (item: Item) => boolean): Edited {
  const { content = "", section, replaceSection, remove = [] } = edit;
  if (replaceSection && !section) throw new Problem("There is no section to replace.", "Name one with `section`.");
  const searched = section ? before.filter(({ name }) => name === section) : before;
  const summary = remove.map((part) => itemNamed(searched, part)).reduce(removeItems, before);

  if (isRewrite(edit)) return rewrite(summary, parseSummary(content), wasGiven);
  if (!section) return { summary, kept: [] };
  const added = filedUnder(section, content);
  if (!replaceSection || edit.content === undefined) return { summary: addItems(summary, added), kept: [] };
  return {
    summary: addItems(setSection(summary, { ...sectionOf(section, []), items: itemsOf(added, section) }), added),
    kept: [],
  };
}

/** What a merge carries to the parent. */
export function lastingItems(summary: Summary): Summary {
  return mapItems(
    selectItems(summary, ({ section }) => isLasting(section)),
    (item) => ({ ...item, addedBy: undefined }),
  );
}

function rewrite(before: Summary, written: Summary, wasGiven: (item: Item) => boolean): Edited {
  const kept = selectItems(itemsNotIn(before, written), (item) => {
    const name = item.section;
    const isLeftOut = isLasting(name) && !written.some((section) => section.name === name);
    return isLeftOut || !wasGiven(item);
  });
  return { summary: addItems(written, kept), kept };
}

/** Content for one section. Our other headings in it go to their own sections; any other becomes a sub-heading. */
function filedUnder(key: SectionKey, content: string): Summary {
  return addItems(
    [],
    parseSummary(`## ${SECTION_TITLES[key]}\n${content}`).map(({ name, heading, items }) =>
      isSectionKey(name)
        ? sectionOf(name, items.map(({ text }) => asEntry(text)))
        : sectionOf(key, [heading.replace(/^#+/, "###"), ...items.map(({ text }) => asEntry(text))])
    ),
  );
}

/** The one item with this wording, or failing that the one that contains it. */
function itemNamed(summary: Summary, part: string): Summary {
  const wanted = wordingOf(part.trim());
  if (!wanted) throw new Problem("An item to remove is blank.", "Give its text, or a part of it.");
  const exact = selectItems(summary, (item) => item.wording === wanted);
  const found = exact.length ? exact : selectItems(summary, (item) => loose(item.wording).includes(loose(wanted)));
  const matches = addItems([], found).flatMap(({ items }) => items);
  if (matches.length === 1) return found;
  if (!matches.length) {
    throw new Problem(`No item contains "${excerpt(part)}", so nothing was saved.`, "`context_get` shows the items.");
  }
  const quoted = listWithin(matches.map((item) => `"${excerpt(item.wording)}"`), 500);
  throw new Problem(
    `"${excerpt(part)}" matches ${matches.length} items (${quoted}), so nothing was saved.`,
    "Give more of the text, or its section.",
  );
}
