import { isLasting } from "../../markdown/sections.ts";
import { isGeneralRule, labelled } from "../../model/document.ts";
import type { ViewItem } from "../../model/view.ts";
import { excerpt, joinLines, plural } from "../../util/text.ts";

const MOST_LISTED = 10;

/** The items that a cue would help to recall, the oldest first. A rule without paths is always loaded. */
export function withoutCues(items: readonly ViewItem[]): ViewItem[] {
  return items.filter(({ document, source }) => {
    const isWritable = source.kind === "project" || source.kind === "personal";
    return isWritable && isLasting(document.section) && !isGeneralRule(document) && !document.details.findBy;
  });
}

/** For an agent, since a model writes a cue in a moment. */
export function cueOffer(items: readonly ViewItem[]): string {
  if (!items.length) return "";
  return joinLines(
    `With no findBy, only their own words recall ${plural(items.length, "item")}. Offer to add it: ` +
      "memory_save, with an item's id as its text. The next review lists more.",
    ...items.slice(0, MOST_LISTED).map(({ document }) => `- ${document.id} ${excerpt(labelled(document), 200)}`),
  );
}
