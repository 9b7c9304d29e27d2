// Whether a check could match a call, going by its raw text. Nearly no call can, and must then cost next to nothing.
import type { Check } from "../model/check.ts";

/** Pieces of text that must all be in a call's command, in all of its text, or in a command that writes files. */
export interface Triggers {
  command: string[][];
  anywhere: string[][];
  writing: string[][];
}

const WRITES_FILES = /\b(?:sed|rm|mv|cp|tee)\b|>(?!&|\s*\/dev\/)/;

export function triggersOf(checks: readonly Check[]): Triggers {
  const triggers: Triggers = { command: [], anywhere: [], writing: [] };
  for (const { neverRun = [], neverEdit = [], neverWrite = [], runBeforeCommit } of checks) {
    triggers.command.push(...neverRun.map(piecesOfCommand), ...runBeforeCommit ? [["git", "commit"]] : []);
    triggers.anywhere.push(...neverWrite.map((text) => text.split(/[\s*]+/)), ...neverEdit.map(piecesOfGlob));
    // Removing a folder names only a part of the paths in it.
    triggers.writing.push(...neverEdit.flatMap((glob) => piecesOfGlob(glob).slice(0, 1).map((piece) => [piece])));
    if (neverEdit.length) triggers.command.push(["rm ", " ."], ["rm ", "*"]);
    if (runBeforeCommit) triggers.writing.push([]);
  }
  return triggers;
}

/** `text` has the command too, and the folder that the call is made in. */
export function isTriggered(
  { command: ofCommand, anywhere, writing }: Triggers,
  command: string,
  text: string,
): boolean {
  const hasAny = (lists: readonly string[][], within: string): boolean =>
    lists.some((pieces) => pieces.every((piece) => within.includes(piece)));
  const bare = withoutQuotes(command);
  return hasAny(ofCommand, bare) || hasAny(anywhere, text) ||
    (WRITES_FILES.test(bare) && hasAny([...writing, ...anywhere], `${bare}\n${text}`));
}

export function mayRunIn(command: string): (pattern: string) => boolean {
  const bare = withoutQuotes(command);
  return (pattern) => piecesOfCommand(pattern).every((piece) => bare.includes(piece));
}

/** Its plain words, since options may be bundled, and its program by any path. */
function piecesOfCommand(pattern: string): string[] {
  return withoutQuotes(pattern.replace(/^\S*[/\\]/, "")).split(/\s+/).filter((word) => !word.startsWith("-"))
    .flatMap((word) => word.split(/[*@.]/));
}

function piecesOfGlob(glob: string): string[] {
  return glob.split(/\{[^{}]*\}|\[[^\]]*\]|[^\w.-]/).filter(Boolean);
}

function withoutQuotes(command: string): string {
  return command.replace(/\\\n|["'\\]/g, "");
}
