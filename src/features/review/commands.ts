// The commands that a review suggests, for a POSIX shell.
import { isSectionKey } from "../../markdown/sections.ts";
import { audienceOfMemory } from "../../model/audience.ts";
import { shownPathOfItem, wordingIn } from "../../model/document.ts";
import { ROOT } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import { shellWord } from "../../util/text.ts";

export function removeCommand(item: ViewItem): string {
  return `${saveTo(item)} --remove ${item.document.id}`;
}

/** Saving an item again changes only its details. */
export function setPathsCommand(item: ViewItem, paths: readonly string[]): string {
  const { topics = [], text, section } = item.document;
  const headings = topics.map((topic, depth) => `${"#".repeat(depth + 3)} ${topic}`);
  const words = headings.length || text.includes("\n") ? text : wordingIn(item.document);
  const option = isSectionKey(section) ? ` -s ${section}` : "";
  return `${saveTo(item)}${option}${pathOptions(paths)} -- ${shellWord([...headings, words].join("\n"))}`;
}

export function addRuleCommand(text: string): string {
  return `threadmind save -t ${ROOT} -s constraints -- ${shellWord(text)}`;
}

function saveTo({ thread, source }: ViewItem): string {
  if (source.kind === "included") return `THREADMIND_ROOT=${shellWord(source.name)} threadmind save -t ${ROOT}`;
  const audience = audienceOfMemory(thread.id);
  return `threadmind save ${audience ? `--for ${audience}` : `-t ${shellWord(thread.id)}`}`;
}

function pathOptions(paths: readonly string[]): string {
  return paths.map((path) => ` --path ${shellWord(shownPathOfItem(path))}`).join("");
}
