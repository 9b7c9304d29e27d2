import type { Block } from "../markdown/blocks.ts";
import { withoutDetails } from "../markdown/details.ts";
import { newHeading } from "../markdown/heading.ts";
import { plainForm } from "../markdown/plain.ts";
import { isSectionKey } from "../markdown/sections.ts";
import { wordingOf } from "../markdown/wording.ts";
import { format1Blocks, format1Sections, format1Wordings } from "./format1.ts";
import type { Item } from "./item.ts";
import { itemsOf, type Part, type Summary, summaryOf } from "./summary.ts";

/** Struck-through items, as a note's body has them. */
export function struckItems(before: Summary, isRetracted: (item: Item, part: Part) => boolean): Summary {
  const sections = format1Sections(before);
  const struck = before.flatMap((part, i) =>
    part.items.filter((item) => isRetracted(item, part)).map((item) => ({ section: sections[i]!, item }))
  );
  const groups = [...Map.groupBy(struck, ({ section }) => section.name).values()];
  return summaryOf(
    groups.flatMap((group) => {
      const { title } = group[0]!.section;
      const wordings = new Set(group.flatMap(({ item }) => format1Wordings(item)));
      const entries = [...wordings].map((wording): Block => ({ kind: "entry", source: `- ${wording}` }));
      return title ? [newHeading(title, 2), ...entries] : entries;
    }),
    false,
  );
}

/**
 * What struck-through text names: by item, what is left of it, which is "" unless only some of its lines are struck.
 * It is looked for under its own sub-heading, if it has one, and else in its whole section.
 */
export function retractionsIn(summary: Summary, struck: Summary): Map<Item, string> {
  const found = new Map<Item, string>();
  for (const part of struck) {
    const isSection = isSectionKey(part.section);
    const scopes = [
      summary.filter(({ section, path }) => section === part.section && (part.path === section || path === part.path)),
      // Under a heading that version 0.7 didn't know for a section's, an item may have been anywhere.
      isSection ? [] : summary,
    ];
    const wanted = new Set(part.items.map(({ plain }) => plain));
    for (const scope of scopes) {
      if (!wanted.size) break;
      const items = itemsOf(scope);
      const whole = items.filter(({ plain }) => wanted.has(plain));
      for (const item of whole) found.set(item, "");
      for (const { plain } of whole) wanted.delete(plain);
      if (wanted.size) retractLines(items, wanted, found);
    }
  }
  return found;
}

/** What is struck is on one line, where a formatter takes the marks of a list, a table or a fence for something else. */
function retractLines(items: readonly Item[], wanted: Set<string>, found: Map<Item, string>): void {
  const lettersOf = (text: string): string => text.replace(/\d+[.)]\s|[^\p{L}\p{N}]/gu, "") || text;
  const byLetters = new Map([...wanted].map((plain) => [lettersOf(plain), plain]));
  const used: string[] = [];
  for (const item of items.filter((item) => !found.has(item) && /\n|^\s/.test(item.source))) {
    const pieces = format1Blocks(item.source).map((text) => {
      const wording = wordingOf(withoutDetails(text));
      if (wanted.has(plainForm(wording))) return { text, wording, struck: plainForm(wording) };
      return { text, wording, struck: text.includes("\n") ? byLetters.get(lettersOf(wording)) : undefined };
    });
    const left = pieces.filter(({ struck }) => struck === undefined);
    if (left.length === pieces.length) continue;
    used.push(...pieces.flatMap(({ struck }) => struck ?? []));
    found.set(item, left.some(({ wording }) => wording) ? left.map(({ text }) => text).join("\n") : "");
  }
  for (const plain of used) wanted.delete(plain);
}
