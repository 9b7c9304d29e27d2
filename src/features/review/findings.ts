import type { Budget } from "../../util/budget.ts";
import { labelled } from "../../model/naming.ts";
import type { Commands } from "./commands.ts";
import type { Held } from "./held.ts";
import type { Instruction } from "./instructions.ts";
import { overflowLine } from "./overflow.ts";
import type { Likeness } from "./pairs.ts";
import { isLasting, isSectionKey } from "../../markdown/sections.ts";
import { listWithin, plural, shellWord } from "../../util/text.ts";
import type { Fate, Outdated } from "./files.ts";

export interface Finding {
  kind: "overflow" | "contradiction" | "instruction" | "gone" | "rewritten" | "renamed" | "repeat";
  title: string;
  /** The items concerned, or the user's own sentences, which have no thread. */
  items: Quoted[];
  steps: Step[];
}

export interface Quoted {
  text: string;
  thread?: string;
  section?: string;
  date?: string;
}

export interface Step {
  advice: string;
  command: string;
}

/** A finding quotes, and has commands for, no more items than this. */
export const MOST_QUOTED = 3;

export function overflowFinding(thread: string, left: readonly Held[], budget: Budget, commands: Commands): Finding {
  const removals = left.slice(0, MOST_QUOTED)
    .map((held, i) => ({ advice: `If ${letterOf(i)} no longer holds`, command: commands.remove(held) }));
  const advice = "Read them all. A rule that is saved again with --path comes only with those files";
  return {
    kind: "overflow",
    title: `${overflowLine(left.length, budget)} in thread ${thread}`,
    items: left.map(quoted),
    steps: [{ advice, command: `threadmind context ${shellWord(thread)}` }, ...removals],
  };
}

export function instructionFinding({ wordings, conversations }: Instruction, commands: Commands): Finding {
  return {
    kind: "instruction",
    title: `Said in ${plural(conversations, "conversation")}, and not in the memory`,
    items: wordings.map((text) => ({ text })),
    steps: [{ advice: "If it holds for good, save it", command: commands.addRule(wordings[0]!) }],
  };
}

export function likenessFinding({ items, sign }: Likeness, commands: Commands): Finding {
  const shown = items.slice(0, MOST_QUOTED);
  if (sign) {
    const steps = shown.map((held, i) => ({ advice: `If ${letterOf(i)} is wrong`, command: commands.remove(held) }));
    return { kind: "contradiction", title: `May contradict: ${sign}`, items: items.map(quoted), steps };
  }
  // What is kept must reach every conversation that the others reach, and a rule binds more than a decision.
  const reach = ({ item, place }: Held): number => Number(item.section === "constraints") - 2 * place.chain.length;
  const kept = shown.toReversed().sort((a, b) => reach(b) - reach(a))[0]!;
  const isTwin = (held: Held): boolean => held.thread.id === kept.thread.id && held.item.key === kept.item.key;
  const steps = shown.flatMap((held, i): Step[] => {
    if (held === kept) return [];
    if (!isTwin(held)) {
      return [{
        advice: `If ${letterOf(shown.indexOf(kept))} says it all, drop ${letterOf(i)}`,
        command: commands.remove(held),
      }];
    }
    const advice = "Take out every copy, and save it once";
    return [{
      advice,
      command: `${commands.remove(held)} && ${commands.setPaths(held, held.item.details?.paths ?? [])}`,
    }];
  });
  return { kind: "repeat", title: `${items.length} items say much the same`, items: items.map(quoted), steps };
}

/** For items whose files have met the same fates. */
export function outdatedFinding(group: readonly Outdated[], commands: Commands): Finding {
  const { fates } = group[0]!;
  const kind = (["gone", "rewritten", "renamed"] as const).find((each) => fates.some(({ what }) => what === each))!;
  const steps = group.slice(0, MOST_QUOTED).flatMap(({ held }, i): Step[] => {
    const name = group.length > 1 ? letterOf(i) : "it";
    const removal = { advice: `If ${name} no longer holds`, command: commands.remove(held) };
    const paths = pathsNow(held, fates);
    if (!paths.length || !isLasting(held.item.section)) return [removal];
    const isInPlace = fates.every(({ what }) => what === "rewritten");
    const command = isInPlace ? commands.confirm(held, fates.map(({ path }) => path)) : commands.setPaths(held, paths);
    return [{ advice: `If ${name} still holds`, command }, removal];
  });
  return { kind, title: fatesLine(fates), items: group.map(({ held }) => quoted(held)), steps };
}

export function fatesLine(fates: readonly Fate[]): string {
  const lines = fates.map(({ path, what, renamedTo }) =>
    `${path} ${what === "gone" ? "is gone" : what === "renamed" ? `is now ${renamedTo}` : "was rewritten since"}`
  );
  return listWithin(lines, 400, "; ");
}

export function letterOf(index: number): string {
  return String.fromCharCode(65 + index);
}

function pathsNow({ item }: Held, fates: readonly Fate[]): string[] {
  const moved = fates.filter(({ what }) => what !== "rewritten");
  const staying = item.details?.paths?.filter((path) => !moved.some((fate) => fate.path === path)) ?? [];
  return [...staying, ...moved.flatMap(({ renamedTo }) => renamedTo ?? [])];
}

function quoted(held: Held): Quoted {
  const { section, details } = held.item;
  return {
    text: labelled(held),
    thread: held.thread.id,
    section: isSectionKey(section) ? section : "text",
    date: details?.at?.slice(0, 10),
  };
}
