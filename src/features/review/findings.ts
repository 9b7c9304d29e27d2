import type { Departed } from "../../context/outdated/outdated.ts";
import { overflowLine } from "../../context/overflow.ts";
import { isSectionKey } from "../../markdown/sections.ts";
import { type Audience, audienceOfMemory } from "../../model/audience.ts";
import { labelled, shownPathOfItem } from "../../model/document.ts";
import type { ThreadFacts } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Budget } from "../../util/budget.ts";
import { listWithin, plural, shellWord } from "../../util/text.ts";
import { addRuleCommand, removeCommand, setPathsCommand } from "./commands.ts";
import type { Outdated } from "./files.ts";
import type { Instruction } from "./instructions.ts";
import type { Likeness } from "./pairs.ts";

export interface Finding {
  kind: "overflow" | "contradiction" | "instruction" | "gone" | "renamed" | "repeat";
  title: string;
  /** The items concerned, or the user's own sentences, which have no thread. */
  items: Quoted[];
  steps: Step[];
}

export interface Quoted {
  id?: string;
  text: string;
  thread?: string;
  section?: string;
  date?: string;
}

export interface Step {
  advice: string;
  command: string;
  /** The item that it takes out, which not everyone may. A review gives no step with this. */
  removes?: ViewItem;
}

/** A finding quotes, and has commands for, no more items than this. */
export const MOST_QUOTED = 3;

const AUDIENCES_BY_WIDTH: Audience[] = ["team", "me-everywhere", "me", "task"];

export function overflowFinding(thread: string, left: readonly ViewItem[], budget: Budget): Finding {
  const removals = left.slice(0, MOST_QUOTED)
    .map((item, i) => ({ advice: `If ${letterOf(i)} no longer holds`, command: removeCommand(item), removes: item }));
  const advice = "Read them all. A rule that is saved again with --path comes only with those files";
  return {
    kind: "overflow",
    title: `${overflowLine(left.length, budget)} in thread ${thread}`,
    items: left.map(quoted),
    steps: [{ advice, command: `threadmind context ${shellWord(thread)}` }, ...removals],
  };
}

export function instructionFinding({ wordings, conversations }: Instruction): Finding {
  return {
    kind: "instruction",
    title: `Said in ${plural(conversations, "conversation")}, and not in the memory`,
    items: wordings.map((text) => ({ text })),
    steps: [{ advice: "If it holds for good, save it", command: addRuleCommand(wordings[0]!) }],
  };
}

export function likenessFinding({ items, sign }: Likeness, depthOf: (thread: ThreadFacts) => number): Finding {
  const shown = items.slice(0, MOST_QUOTED);
  if (sign) {
    const steps = shown.map((item, i) => ({
      advice: `If ${letterOf(i)} is wrong`,
      command: removeCommand(item),
      removes: item,
    }));
    return { kind: "contradiction", title: `May contradict: ${sign}`, items: items.map(quoted), steps };
  }
  // What is kept must reach every conversation that the others reach, and a rule binds more than a decision.
  const reach = ({ document, home }: ViewItem): number =>
    Number(document.section === "constraints") - 2 * depthOf(home);
  const width = ({ source, thread }: ViewItem): number =>
    source.kind === "included" ? 0 : AUDIENCES_BY_WIDTH.indexOf(audienceOfMemory(thread.id) ?? "team") + 1;
  const kept = shown.toReversed().sort((a, b) => width(a) - width(b) || reach(b) - reach(a))[0]!;
  const isTwin = (item: ViewItem): boolean =>
    item.thread.id === kept.thread.id && item.document.key === kept.document.key;
  const steps = shown.flatMap((item, i): Step[] => {
    if (item === kept) return [];
    if (!isTwin(item)) {
      return [{
        advice: `If ${letterOf(shown.indexOf(kept))} says it all, drop ${letterOf(i)}`,
        command: removeCommand(item),
        removes: item,
      }];
    }
    const advice = "Take out every copy, and save it once";
    return [{
      advice,
      command: `${removeCommand(item)} && ${setPathsCommand(item, item.document.details.paths ?? [])}`,
      removes: item,
    }];
  });
  return { kind: "repeat", title: `${items.length} items say much the same`, items: items.map(quoted), steps };
}

/** For items whose files have met the same fates. */
export function outdatedFinding(group: readonly Outdated[]): Finding {
  const { fates, isFlagged } = group[0]!;
  const kind = isFlagged ? "gone" : "renamed";
  const steps = group.slice(0, MOST_QUOTED).flatMap(({ item }, i): Step[] => {
    const name = group.length > 1 ? letterOf(i) : "it";
    const removal = { advice: `If ${name} no longer holds`, command: removeCommand(item), removes: item };
    return [removal, { advice: `If ${name} still holds`, command: setPathsCommand(item, pathsNow(item, fates)) }];
  });
  return { kind, title: fatesLine(fates), items: group.map(({ item }) => quoted(item)), steps };
}

export function fatesLine(fates: readonly Departed[]): string {
  const lines = fates.map(({ text, renamedTo }) =>
    `${shownPathOfItem(text)} is ${renamedTo ? `now ${renamedTo}` : "gone"}`
  );
  return listWithin(lines, 400, "; ");
}

export function letterOf(index: number): string {
  return String.fromCharCode(65 + index);
}

function pathsNow({ document }: ViewItem, fates: readonly Departed[]): string[] {
  const staying = document.details.paths?.filter((path) => !fates.some(({ text }) => text === path)) ?? [];
  return [...staying, ...fates.flatMap(({ renamedTo }) => renamedTo ?? [])];
}

function quoted(item: ViewItem): Quoted {
  const { id, section, details } = item.document;
  return {
    id,
    text: labelled(item.document),
    thread: item.thread.id,
    section: isSectionKey(section) ? section : "text",
    date: details.at?.slice(0, 10),
  };
}
