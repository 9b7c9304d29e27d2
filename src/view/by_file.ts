import { wordsIn } from "../language/terms.ts";
import { type Document, labelled } from "../model/document.ts";
import type { Index } from "./segment.ts";

/** So many files have these names that one alone names only the file at the top. */
const COMMON_NAME = /^(?:index|main|mod|lib|app|types?|utils?|config|readme|package|page|route|layout|__init__)\./i;
/** Letters by their ranges, since Unicode's classes take longer to compile than a recall takes. */
const NAME = String.raw`\w.\u00c0-\u1fff\u3040-\ud7ff-`;
const PATH_IN_TEXT = new RegExp(String.raw`[@${NAME}]+(?:/[@[\]()${NAME}]+)+|[${NAME}]+\.[a-zA-Z]\w{0,7}\b`, "g");
const MAX_NAMED = 20;

/** Whether a file, folder or glob of an item's covers a file. A glob with no slash holds in any folder. */
export function covers(path: string, file: string): boolean {
  if (file === path || file.startsWith(path.endsWith("/") ? path : `${path}/`)) return true;
  if (!/[*?{]/.test(path)) return false;
  const parts = file.split("/");
  return alternativesIn(path).some((glob) =>
    glob.includes("/")
      ? matchesParts(glob.split("/").filter(Boolean), parts)
      : parts.some((part) => matchesName(glob, part))
  );
}

/** The items whose paths cover a file. */
export function itemsCovering({ contents }: Index<Document>, isCovered: (path: string) => boolean): Document[] {
  return contents.filter(({ details }) => details.paths?.some(isCovered));
}

/** The items whose text names a file. */
export function itemsNaming(index: Index<Document>, file: string): Document[] {
  const [word] = wordsIn(file.slice(file.lastIndexOf("/") + 1));
  const candidates = word ? index.postingsOf(word.term).texts.map((item) => index.contents[item]!) : [];
  return candidates.filter((document) => namesFile(labelled(document), file));
}

export function namesFile(text: string, file: string): boolean {
  const name = file.slice(file.lastIndexOf("/") + 1);
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (/^(?:[\w/-]|\.\w)/.test(text.slice(at + name.length, at + name.length + 2))) continue;
    const before = /[\w@./-]*$/.exec(text.slice(Math.max(0, at - 200), at))![0].replace(/^(?:@|\.{0,2}\/)+/, "");
    // With no dot and no capital, a name alone is just a word.
    const isDistinct = before || (/[.A-Z]/.test(name) && (name === file || !COMMON_NAME.test(name)));
    if (isDistinct && `/${file}`.endsWith(`/${before}${name}`)) return true;
  }
  return false;
}

/** What looks like a file in a prompt. */
export function filesNamedIn(text: string): string[] {
  const words = text.slice(0, 20_000).split(/\s+/).filter((word) => word.length < 300 && /[./]/.test(word));
  const found = words.flatMap((word) => word.match(PATH_IN_TEXT) ?? []);
  return [...new Set(found.map((path) => path.replace(/^@|^\.\/|[.)]+$/g, "")))].slice(0, MAX_NAMED);
}

function alternativesIn(glob: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  if (choices === undefined || glob.split("{").length > 4) return [glob];
  return choices.split(",").flatMap((choice) => alternativesIn(before + choice + after));
}

/** A glob that matches a folder covers all that is in it. */
function matchesParts(glob: readonly string[], parts: readonly string[]): boolean {
  let reached = [0];
  for (const pattern of glob) {
    if (!reached.length) return false;
    reached = pattern === "**"
      ? [...parts.keys()].filter((at) => at >= reached[0]!)
      : reached.filter((at) => at < parts.length && matchesName(pattern, parts[at]!)).map((at) => at + 1);
  }
  return reached.length > 0;
}

/** Not by a regular expression, which stored text with many stars could keep busy for ever. */
function matchesName(pattern: string, name: string): boolean {
  let reached = [0];
  for (const character of pattern.split("")) {
    if (!reached.length) return false;
    reached = character === "*"
      ? Array.from({ length: name.length + 1 - reached[0]! }, (_, i) => reached[0]! + i)
      : reached.filter((at) => at < name.length && (character === "?" || name[at] === character)).map((at) => at + 1);
  }
  return reached.includes(name.length);
}
