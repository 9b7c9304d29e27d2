import { distinctBy } from "../../util/lists.ts";
import { DAY_MS } from "../../util/time.ts";
import type { JournalEntry } from "../journal/entries.ts";
import type { Work } from "../work.ts";
import { commandKey, isTestCommand, withTrueResult } from "./commands.ts";

/** The little of the journal that a hand-off quotes. */
export interface Trail {
  /** The latest, each once, with the result that the shell reported. */
  commands: JournalEntry[];
  /** The last run of each test command, oldest first. */
  tests: JournalEntry[];
  /** The start of the answer to the latest request. */
  answer: string;
}

export const HANDOFF_LIFETIME_MS = 7 * DAY_MS;

const MAX_COMMANDS = 30;

/** A piece of work's part of a conversation's journal. */
export function trailOf(journal: readonly JournalEntry[], { periods }: Work): Trail {
  const isDuring = ({ at }: JournalEntry): boolean => periods.some(({ from, to }) => at >= from && (!to || at <= to));
  const entries = journal.filter(isDuring);
  const commands = lastRuns(entries.filter(({ kind }) => kind === "command"));
  const last = entries.findLast(({ kind }) => kind === "answer" || kind === "prompt");
  return {
    commands: commands.slice(-MAX_COMMANDS),
    tests: commands.filter(({ text }) => isTestCommand(text)).map(withTrueResult),
    answer: last?.kind === "answer" ? last.text : "",
  };
}

export function lastRuns(commands: readonly JournalEntry[]): JournalEntry[] {
  return distinctBy(commands.toReversed(), commandKey).reverse();
}
