import { wordsIn } from "../language/terms.ts";
import { type Document, labelled } from "../model/document.ts";
import { withoutMarks } from "../model/item_paths.ts";
import type { Index } from "./segment.ts";

/** So many files have these names that one alone names only the file at the top. */
const COMMON_NAME = /^(?:index|main|mod|lib|app|types?|utils?|config|readme|package|page|route|layout|__init__)\./i;
/** Letters by their ranges, since Unicode's classes take longer to compile than a recall takes. */
const NAME = String.raw`\w.\u00c0-\u1fff\u3040-\ud7ff-`;
const PATH_IN_TEXT = new RegExp(String.raw`[@${NAME}]+(?:/[@[\]()${NAME}]+)+|[${NAME}]+\.[a-zA-Z]\w{0,7}\b`, "g");
const MAX_NAMED = 20;

/** The items whose text names a file. */
export function itemsNaming(index: Index<Document>, path: string): Document[] {
  const file = path.normalize();
  const [word] = wordsIn(file.slice(file.lastIndexOf("/") + 1));
  const candidates = word ? index.having(word.term) : [];
  return candidates.filter((document) => namesFile(labelled(document).normalize(), file));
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

/** What looks like a file in a prompt, with either kind of slash. */
export function filesNamedIn(text: string): string[] {
  const words = text.slice(0, 20_000).replace(/(?<=[\w.])\\(?=\w)/g, "/").split(/\s+/).filter((word) =>
    word.length < 300 && /[./]/.test(word)
  );
  const found = words.flatMap((word) => word.match(PATH_IN_TEXT) ?? []);
  return [...new Set(found.map((path) => path.replace(/^@|^\.\/|[.)]+$/g, "")))].slice(0, MAX_NAMED);
}

/** Whether one path is the other, or the other with some folders before it. */
export function endsWithPath(whole: string, end: string): boolean {
  return `/${whole.normalize()}`.endsWith(`/${withoutMarks(end).normalize().replace(/^\//, "")}`);
}
