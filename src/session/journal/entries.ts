import { logFailure } from "../../store/failures.ts";
import { appendLocal, localPath, readLocal, safeName } from "../../store/local.ts";
import type { Store } from "../../store/locate.ts";
import { ifPresent, statOf } from "../../util/files.ts";
import { conform, isRecord, parseJson } from "../../util/json.ts";
import { DAY_MS, isoTime } from "../../util/time.ts";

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

/** Needs no lock. A journal that can't be written must not keep a hook from its other work. */
export function appendEntry(store: Store, conversation: string, thread: string, what: NewEntry, now: number): void {
  try {
    appendLocal(store, fileOf(conversation, now), entryLine(thread, what, now));
  } catch (error) {
    logFailure(store, "writing the journal", error);
  }
}

/** What to read of a journal, so that a long conversation isn't parsed whole for a few of its entries. */
export interface Selection {
  kinds?: readonly string[];
  /** How many to take from the end of each day. */
  latest?: number;
  /** From `journalFiles`. For many conversations that is quicker than trying every day of each. */
  files?: ReadonlySet<string>;
}

export function journalFiles(store: Store): Set<string> {
  const names = ifPresent(() => [...Deno.readDirSync(localPath(store, JOURNAL))]) ?? [];
  return new Set(names.map(({ name }) => `${JOURNAL}/${name}`));
}

/** A conversation's entries of the days that these times span, oldest first. */
export function readEntries(
  store: Store,
  conversation: string,
  from: number,
  to: number,
  { kinds, latest = Infinity, files }: Selection = {},
): JournalEntry[] {
  const entries: JournalEntry[] = [];
  for (let day = from - from % DAY_MS; day <= to; day += DAY_MS) {
    const file = fileOf(conversation, day);
    if (files && !files.has(file)) continue;
    for (const entry of entriesOn(readLocal(store, file), kinds && ["carried", ...kinds], latest)) {
      if (entry.kind !== "carried") entries.push({ ...entry, at: entry.at || day });
      else for (const earlier of entries.filter(({ thread }) => thread === entry.thread)) earlier.thread = entry.text;
    }
  }
  return entries;
}

/** The entries in one of the journal's files, or the latest of some kinds. */
export function entriesOn(text = "", kinds?: readonly string[], latest = Infinity): JournalEntry[] {
  const lines = text.split("\n").filter((line) => line && (!kinds || hasKind(line, kinds)));
  return lines.slice(-latest).flatMap((line) => entryOn(line) ?? []);
}

/** Quotes inside an entry's text are escaped, so this tells a line's kind without parsing it. */
export function hasKind(line: string, kinds: readonly string[]): boolean {
  return kinds.some((kind) => line.includes(`"kind":"${kind}"`));
}

/** Undefined for a line that a crash cut short. */
export function entryOn(line: string): JournalEntry | undefined {
  const json = parseJson(line);
  if (!isRecord(json)) return undefined;
  const { at, kind, text, result, thread } = conform(json, { at: "", kind: "", text: "", result: "", thread: "" });
  return { at: Date.parse(at), kind, text, result, thread };
}

export function hasEntriesOn(store: Store, conversation: string, day: number): boolean {
  return statOf(localPath(store, fileOf(conversation, day))) !== undefined;
}

/** A file for each day lets entries expire on time. */
function fileOf(conversation: string, time: number): string {
  return `${JOURNAL}/${isoTime(time).slice(0, 10)}-${safeName(conversation)}.jsonl`;
}

/**
 * Where words that are imported at this time go. `readEntries` never reads that file, so they can't reach a hand-off,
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
