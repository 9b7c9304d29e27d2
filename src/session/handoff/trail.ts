import { distinctBy } from "../../util/lists.ts";
import { DAY_MS } from "../../util/time.ts";
import type { JournalEntry } from "../journal/entries.ts";
import type { Work } from "../work.ts";

/** The little of the journal that a hand-off quotes. */
export interface Trail {
  commands: JournalEntry[];
  test?: JournalEntry;
  /** The start of the answer to the latest request. */
  answer: string;
}

export const HANDOFF_LIFETIME_MS = 7 * DAY_MS;

const MAX_COMMANDS = 4;
const ONLY_LOOKS =
  /^(?:cat|cd|cp|echo|find|git|grep|head|ls|mkdir|mv|rg|rm|sed|tail|test|touch|wc|which|\[)\s|\b(?:install|add)\b/;
const RUNS_TESTS =
  /(?:^|[\s/])(?:--)?(?:tests?|[\w-]*[-_]tests?|check|pytest|unittest|nextest|jest|vitest|mocha|rspec|phpunit|ctest|tox)(?:\.sh|:\S+)?(?:\s|$)/;

/** A piece of work's part of a conversation's journal. */
export function trailOf(journal: readonly JournalEntry[], { periods }: Work): Trail {
  const isDuring = ({ at }: JournalEntry): boolean => periods.some(({ from, to }) => at >= from && (!to || at <= to));
  const entries = journal.filter(isDuring);
  const commands = entries.filter(({ kind }) => kind === "command");
  const last = entries.findLast(({ kind }) => kind === "answer" || kind === "prompt");
  return {
    commands: distinctBy(commands.toReversed(), ({ text }) => text).slice(0, MAX_COMMANDS).reverse(),
    test: commands.findLast(({ text }) => isTestCommand(text)),
    answer: last?.kind === "answer" ? last.text : "",
  };
}

export function isTestCommand(command: string): boolean {
  return command.slice(0, 2_000).split(/[;&|\n]+/).some((part) =>
    !ONLY_LOOKS.test(part.trim()) && RUNS_TESTS.test(part)
  );
}
