// Which rules an act would break. Nothing here runs anything, or reads a file.
import { matchesGlob } from "../model/globs.ts";
import { covers } from "../model/item_paths.ts";
import { matchesCommand } from "../shell/pattern.ts";
import { isWithin } from "../util/paths.ts";
import { excerpt, linesOf } from "../util/text.ts";
import { hasText, mayHaveText, RemovedLines } from "./lines.ts";
import type { Rule } from "./rules.ts";

/** A change to one of the repository's files, by its path from the top. */
export interface FileChange {
  path: string;
  /** It may be a folder, with all that is in it. */
  isRemoved?: boolean;
  text?: string;
  /** The text that it takes the place of. It is asked for only if it matters. */
  replaced?(): string;
}

export interface Breach {
  rule: Rule;
  /** The same for a call that is made again, and different for another file, line or command. */
  subject: string;
  /** What the call does, to follow "It". */
  act: string;
  /** For written text, its line in that text, from 0. */
  line?: number;
}

export function breachOfCommand(rule: Rule, words: readonly string[]): Breach | undefined {
  const { neverRun = [], except = [] } = rule.check;
  const matches = (pattern: string): boolean => matchesCommand(pattern, words);
  if (!neverRun.some(matches) || except.some(matches)) return undefined;
  const command = words.join(" ");
  return { rule, subject: command, act: `runs \`${excerpt(command)}\`` };
}

/** At most one for the file, and one for each line. */
export function breachesOfChange(rule: Rule, change: FileChange): Breach[] {
  const { path, isRemoved, text = "" } = change;
  const { neverEdit = [], neverWrite = [], except = [] } = rule.check;
  if (except.some((glob) => matchesGlob(glob, path))) return [];
  const isEdited = (glob: string): boolean =>
    matchesGlob(glob, path) ||
    (isRemoved === true && (path === "." || matchesGlob(glob, `${path}/*`) || isWithin(path, glob.replace(/^\//, ""))));
  if (neverEdit.some(isEdited)) return [{ rule, subject: path, act: `changes ${excerpt(path, 200)}` }];

  const patterns = isAbout(rule, path) ? neverWrite.filter((pattern) => mayHaveText(text, pattern)) : [];
  if (!patterns.length) return [];
  const removed = new RemovedLines(change.replaced?.() ?? "");
  return linesOf(text).flatMap((written, line) => {
    const isBreach = patterns.some((pattern) => mayHaveText(written, pattern) && hasText(written, pattern)) &&
      removed.isNew(written);
    return isBreach
      ? [{
        rule,
        subject: `${path} ${written.trim()}`,
        line,
        act: `adds \`${excerpt(written)}\` to ${excerpt(path, 200)}`,
      }]
      : [];
  });
}

/** Whether a file is among a rule's paths, if it has any. */
export function isAbout({ paths, was }: Rule, file: string): boolean {
  return !paths?.length || covers({ paths, was }, file, () => false);
}
