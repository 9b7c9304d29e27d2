import { logFailure } from "../../store/failures.ts";
import { appendLocal, localPath, safeName } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { statOf } from "../../util/files.ts";
import { isRecord, parseJson } from "../../util/json.ts";
import { dayOf, isoTime } from "../../util/time.ts";

/** Something that is running in the background. */
export interface Task {
  task: string;
  text: string;
}

export interface ShellCommand {
  text: string;
  result: "passed" | "failed" | "started in the background" | "result unknown";
  /** What it printed, if it failed. That is used for recall, and never stored. */
  error?: string;
}

/** What the journal records. */
export type NewEntry =
  | { kind: "prompt" | "edit" | "answer"; text: string }
  /** What the user said outside a prompt. */
  | { kind: "said"; text: string }
  /** The work so far went along to a new thread, which the text names. */
  | { kind: "carried"; text: string }
  /** What was said between two times, which the text gives in milliseconds, has been taken back. */
  | { kind: "rewound"; text: string }
  | { kind: "command" } & ShellCommand
  | { kind: "task" } & Task;

/** One line of the journal, as it is read back. Its text has been masked. */
export interface JournalEntry {
  at: number;
  kind: string;
  text: string;
  result: string;
  /** As `project/thread`. */
  thread: string;
}

export const JOURNAL = "journal";
/** The kinds that hold the user's own words. */
export const SPOKEN = ["prompt", "said"];

/** The kinds that only correct earlier entries. */
export const CORRECTIONS = ["carried", "rewound"];

/** Needs no lock. A journal that can't be written must not keep a hook from its other work. */
export function appendEntry(store: Store, conversation: string, thread: string, what: NewEntry, now: number): void {
  try {
    appendLocal(store, fileOf(conversation, now), entryLine(thread, what, now));
  } catch (error) {
    logFailure(store, "writing the journal", error);
  }
}

/** The entries in one of the journal's files, or the latest of some kinds. */
export function entriesOn(text = "", kinds?: readonly string[], latest = Infinity): JournalEntry[] {
  const wanted = kinds ? lineOfKind(kinds) : /./;
  const lines = text.split("\n").filter((line) => wanted.test(line));
  return lines.slice(-latest).map(entryOn).filter((entry) => entry !== undefined);
}

/** Quotes inside an entry's text are escaped, so this tells a line's kind without parsing it. */
export function lineOfKind(kinds: readonly string[]): RegExp {
  return new RegExp(`"kind":"(?:${kinds.join("|")})"`);
}

/** Undefined for a line that a crash cut short. */
export function entryOn(line: string): JournalEntry | undefined {
  const json = parseJson(line);
  if (!isRecord(json)) return undefined;
  const field = (value: unknown): string => typeof value === "string" ? value : "";
  const { at, kind, text, result, thread } = json;
  return {
    at: Date.parse(field(at)),
    kind: field(kind),
    text: field(text),
    result: field(result),
    thread: field(thread),
  };
}

export function hasEntriesOn(store: Store, conversation: string, day: number): boolean {
  return statOf(localPath(store, fileOf(conversation, day))) !== undefined;
}

/** A file for each day lets entries expire on time. */
function fileOf(conversation: string, time: number): string {
  return `${JOURNAL}/${dayPrefixOf(time)}${safeName(conversation)}.jsonl`;
}

export function dayPrefixOf(time: number): string {
  return `${dayOf(time)}-`;
}

/**
 * Where words that are imported at this time go. A `JournalReader` never reads that file, so they can't reach a hand-off,
 * or come back in a conversation that is resumed.
 */
export function importedFileOf(conversation: string, now: number): string {
  return fileOf(conversation, now).replace(/jsonl$/, "imported.jsonl");
}

/** The safe name of the conversation that a file of the journal has, and whether it was imported. */
export function journalFileAt(path: string): { conversation: string; isImported: boolean } | undefined {
  const [, conversation, imported] = /\/\d{4}-\d\d-\d\d-([\w-]+)(\.imported)?\.jsonl$/.exec(path) ?? [];
  return conversation ? { conversation, isImported: Boolean(imported) } : undefined;
}

/** The line break comes first, to end a line that a crash cut short. */
export function entryLine(thread: string, what: NewEntry, at: number): string {
  return `\n${JSON.stringify({ at: isoTime(at), thread, ...what })}`;
}
