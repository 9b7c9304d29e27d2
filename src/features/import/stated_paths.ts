import type { ParsedMarkdown } from "./parsed_markdown.ts";
import { labelBefore, labelOf } from "./record_facts.ts";

const SCOPE = /^(?:affects|affected (?:files|paths)|appl(?:y|ies) ?to|globs?|paths)$/;
/** Commas part a list, except within a glob's braces. */
const WORD = /(?:\{[^{}\s]*\}|\[[\w.]+\](?=[/.])|[^\s,"'`[\]])+/g;

/** The files, folders and globs that a file says it is about, in its front matter or under a label. */
export function statedPaths({ matter, chapters }: ParsedMarkdown): string[] {
  const stated = chapters.flatMap(({ title, blocks }) =>
    SCOPE.test(labelOf(title)) ? blocks : blocks.flatMap((block) => valuesIn(block.replaceAll("|", ":")))
  );
  // Of prose, only what looks like a path is one. Front matter may name a folder by one word.
  const inProse = stated.flatMap(wordsIn).map((word) => word.replace(/\.$/, ""));
  return [...valuesIn(matter).flatMap(pathsInField), ...inProse.filter(looksLikePath)];
}

function pathsInField(value: string): string[] {
  const entries = value.replace(/\s#.*/g, "").split(/\n|,(?![^{]*\})/).filter((entry) => !/^\W*type:/.test(entry));
  return entries.flatMap((entry) => {
    const words = wordsIn(entry).filter((word) => word !== "-" && !word.endsWith(":"));
    return words.filter((word) =>
      looksLikePath(word) || (words.length === 1 && /^(?:src|lib|docs|tests?)$/.test(word))
    );
  });
}

/** What follows each such label, with the lines that are indented or listed below it. */
function valuesIn(text: string): string[] {
  const lines = text.split("\n").map((line) => line.replace(/^:/, ""));
  const indentOf = (line: string): number => line.search(/\S|$/);
  return lines.flatMap((line, i) => {
    if (!SCOPE.test(labelBefore(line))) return [];
    const below = lines.slice(i + 1);
    const end = below.findIndex((each) => each.trim() && indentOf(each) <= indentOf(line) && !/^\s*- /.test(each));
    return [[line.replace(/^[^:]*:(?:\*\*(?=\s))?/, ""), ...below.slice(0, end < 0 ? undefined : end)].join("\n")];
  });
}

function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

function looksLikePath(word: string): boolean {
  return /[/*]|\w\.[a-z]\w*$/.test(word) && /\w|\//.test(word) && !/^(?:[A-Z]+\/[A-Z]+|and\/or|n\/a)$|^\(|:/.test(word);
}
