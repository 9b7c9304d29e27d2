import type { Details } from "../markdown/details.ts";
import { isLasting, isSectionKey, SECTION_TITLES } from "../markdown/sections.ts";
import { excerpt } from "../util/text.ts";
import { fullDetails, withFullDetails } from "./attribution.ts";
import { type Item, itemFrom, withDetails } from "./item.ts";
import { itemsOf, type Part, sectionOf, type Summary, topicsOf } from "./summary.ts";
import { mapItems } from "./summary_edits.ts";
import { abandonmentLead, type Status, type Thread } from "./thread.ts";

/** What a merge or a landing takes from a thread to its parent. `abandoned` are its abandoned children. */
export function carriedFrom(thread: Thread, abandoned: readonly Thread[]): Summary {
  const lasting = thread.summary.filter(({ section }) => isLasting(section));
  const rest = lasting.map((part) => ({ ...part, items: part.items.filter(({ details }) => !details?.threadOnly) }));
  // A sub-heading goes along even with nothing directly under it.
  const parts = rest.filter((part, i) =>
    part.items.length || (part.path !== part.section && !lasting[i]!.items.length)
  );
  const items = mapItems(
    parts,
    (item, part) => ({ ...withFullDetails(leaving(item, part, thread), thread), addedBy: undefined }),
  );
  return [...items, ...abandoned.flatMap(deadEndOf)];
}

/** A few words on each kind of thing that a merge doesn't carry. */
export function leftBehindIn({ summary }: Thread): string[] {
  const left = summary.flatMap((part) =>
    part.items.filter(({ details }) => !isLasting(part.section) || details?.threadOnly).map((item) => {
      if (isLasting(part.section)) return `"${excerpt(item.wording)}" (thread only)`;
      return isSectionKey(part.section)
        ? SECTION_TITLES[part.section]
        : `"${excerpt(topicsOf(part)[0] ?? item.wording, 60)}"`;
    })
  );
  return [...new Set(left)];
}

/** The decision that records why a thread was given a status. */
export function reasonFor(status: Status, reason: string, details: Details): Summary {
  const entry = `- ${{ active: "Reopened", done: "Done", abandoned: "Abandoned" }[status]}: ${reason}`;
  return mapItems(sectionOf("decisions", [entry]), (item) => withDetails(item, { ...details, reason: status }));
}

/** The item that says why a thread was abandoned, and the reason in it. */
export function whyAbandoned(thread: Thread): { item?: Item; reason: string } {
  const item = itemsOf(thread.summary, "decisions").findLast(statusGivenBy);
  if (!item || statusGivenBy(item) !== "abandoned") return { reason: "no reason given" };
  return { item, reason: item.wording.replace(/^[^:]*:\W? */, "") };
}

/** A reason is known by how it was saved. Only one from before items had details has to go by its exact form. */
export function statusGivenBy({ details, wording }: Item): string | undefined {
  if (details) return details.reason;
  const word = /^\W*(Abandoned|Done|Reopened)\W*(?:\([^)]*\))?:/i.exec(wording)?.[1]?.toLowerCase();
  return word === "reopened" ? "active" : word;
}

/** "Done: shipped" means nothing away from its thread, and must not pass for the parent's own reason. */
export function leaving(item: Item, part: Part, thread: Thread): Item {
  if (item.section !== "decisions" || item.kind !== "entry" || !statusGivenBy(item)) return item;
  const named = itemFrom({ kind: "entry", source: `${item.text} (thread ${thread.id})` }, part);
  return withDetails(named, { thread: thread.id, ...fullDetails(item, thread), reason: undefined });
}

/** What an abandoned thread leaves to its parent. */
export function deadEndOf(child: Thread): Summary {
  const { item, reason } = whyAbandoned(child);
  const details = { at: child.updatedAt, thread: child.id, ...item && fullDetails(item, child), reason: undefined };
  const entry = `- ${abandonmentLead(child)}${reason}`;
  return mapItems(sectionOf("dead-ends", [entry]), (deadEnd) => withDetails(deadEnd, details));
}
