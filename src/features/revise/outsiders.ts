// An agent that writes out its context again must not commit what is private or included.
import { wordingIn } from "../../model/document.ts";
import type { Item } from "../../model/item.ts";
import { itemsOf, type Part, type Summary } from "../../model/summary.ts";
import { removeItems, withoutBareHeadings } from "../../model/summary_edits.ts";
import { isBeside, type View } from "../../model/view.ts";
import { excerpt, joinLines, loose } from "../../util/text.ts";

const MOST_NAMED = 3;

/** A summary without the new items that a memory beside the project has, in any section, or that are under its title. */
export function withoutOutsiders(view: View, before: Summary, after: Summary): { summary: Summary; remark: string } {
  const outsiders = view.holding.filter(isBeside);
  if (!outsiders.length) return { summary: after, remark: "" };
  const byWords = new Map(outsiders.map(({ document, home }) => [wordsOf(wordingIn(document)), home.id]));
  const byTitle = new Map(outsiders.map(({ home }) => [wordsOf(home.id), home.id]));
  const known = new Set(itemsOf(before).map(({ wording }) => wordsOf(wording)));
  const memoryOver = ({ headings }: Part): string | undefined =>
    headings.map(({ title }) => byTitle.get(wordsOf(title))).find(Boolean);
  const memoryOf = ({ wording }: Item, part: Part): string | undefined =>
    known.has(wordsOf(wording)) ? undefined : byWords.get(wordsOf(wording)) ?? memoryOver(part);

  const lines = after.flatMap((part) =>
    part.items.flatMap((item) => {
      const memory = memoryOf(item, part);
      return memory ? `Left out, as it is ${memory}: "${excerpt(item.wording, 60)}"` : [];
    })
  );
  const rest = lines.length ? removeItems(after, (item, part) => memoryOf(item, part) !== undefined) : after;
  return {
    summary: withoutBareHeadings(rest, (part) => memoryOver(part) !== undefined),
    remark: joinLines(...lines.slice(0, MOST_NAMED), lines.length && 'To share one, use memory_save, for "team".'),
  };
}

/** Whatever its case, emphasis and punctuation. */
function wordsOf(text: string): string {
  return loose(text).replace(/[\s*_`.,;:!"'’()]+/g, " ").trim();
}
