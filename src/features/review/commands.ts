import { loose, printable, shellWord } from "../../util/text.ts";
import { labelled, locatedIn } from "../../model/naming.ts";
import { isSectionKey } from "../../markdown/sections.ts";
import { topicsOf } from "../../model/summary.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { Held } from "./held.ts";

/** Looking for a short name reads the whole thread, so only so many get one. The full wording always does. */
const MOST_SHORTENED = 60;
const OPENINGS = [50, 100, 200];

/** Writes the commands that a review suggests, for a POSIX shell. */
export class Commands {
  readonly #wordings = new Map<Thread, string>();
  #shortened = 0;

  remove(held: Held): string {
    return `${saveTo(held)}${sectionOption(held)} --remove ${shellWord(this.#nameOf(held))}`;
  }

  /** Says that the item is true of these files as they are now. */
  confirm(held: Held, paths: readonly string[]): string {
    return `${saveTo(held)}${pathOptions(paths)}`;
  }

  /** Saving an item again changes only its details. */
  setPaths(held: Held, paths: readonly string[]): string {
    const headings = topicsOf(held.part).map((topic, depth) => `${"#".repeat(depth + 3)} ${topic}`);
    const text = headings.length || held.item.text.includes("\n") ? held.item.text : held.item.wording;
    return `${saveTo(held)}${sectionOption(held)}${pathOptions(paths)} -- ${shellWord([...headings, text].join("\n"))}`;
  }

  addRule(text: string): string {
    return `threadmind save -t ${ROOT} -s constraints -- ${shellWord(text)}`;
  }

  #nameOf(held: Held): string {
    const { item: { wording }, thread, place } = held;
    // What a terminal can't show can't be pasted either.
    const [shown = ""] = printable(wording).split("\ufffd").sort((a, b) => b.length - a.length);
    if (shown !== wording) return shown;
    const whole = topicsOf(held.part).length ? labelled(held) : wording;
    if (wording.length <= OPENINGS[0]! + 20 || thread.id !== place.id || this.#shortened >= MOST_SHORTENED) {
      return whole;
    }
    this.#shortened++;
    if (!this.#wordings.has(thread)) {
      this.#wordings.set(thread, loose(locatedIn(thread).map(({ item }) => item.wording).join("\n")));
    }
    const all = this.#wordings.get(thread)!;
    const openings = OPENINGS.map((length) => wording.slice(0, length).replace(/\s\S*$|[\ud800-\udbff]$/, ""));
    return openings.find((opening) => all.indexOf(loose(opening)) === all.lastIndexOf(loose(opening))) ?? whole;
  }
}

function saveTo({ thread }: Held): string {
  return `threadmind save -t ${shellWord(thread.id)}`;
}

function sectionOption({ item }: Held): string {
  return isSectionKey(item.section) ? ` -s ${item.section}` : "";
}

function pathOptions(paths: readonly string[]): string {
  return paths.map((path) => ` --path ${shellWord(path)}`).join("");
}
