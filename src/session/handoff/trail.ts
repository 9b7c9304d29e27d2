import { distinctBy } from "../../util/lists.ts";
import { DAY_MS } from "../../util/time.ts";
import type { HostTraits } from "../host_traits.ts";
import type { JournalEntry } from "../journal/entries.ts";
import type { Work } from "../unsaved.ts";

/** The little of the journal that a hand-off quotes. */
export interface Trail {
  /** The first request and the latest, or the only one. */
  requests: JournalEntry[];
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

/** A piece of work's part of a conversation's journal, and the request that was in hand when it began. */
export function trailOf(journal: readonly JournalEntry[], { periods }: Work, host: HostTraits): Trail {
  const isDuring = ({ at }: JournalEntry): boolean => periods.some(({ from, to }) => at >= from && (!to || at <= to));
  const entries = journal.filter(isDuring);
  const asked = journal.filter(({ kind, text }) => kind === "prompt" && !isOurCommand(text, host));
  const during = asked.filter(isDuring);
  const latest = during.at(-1) ?? asked.findLast(({ at }) => at < (periods.at(-1)?.from ?? 0));
  const commands = entries.filter(({ kind }) => kind === "command");
  const answer = entries.findLast(({ kind, at }) => kind === "answer" && at >= (latest?.at ?? 0));
  return {
    requests: [...new Set([during[0], latest])].filter((request) => request !== undefined),
    commands: distinctBy(commands.toReversed(), ({ text }) => text).slice(0, MAX_COMMANDS).reverse(),
    test: commands.findLast(({ text }) => isTestCommand(text)),
    answer: answer?.text ?? "",
  };
}

export function isTestCommand(command: string): boolean {
  return command.slice(0, 2_000).split(/[;&|\n]+/).some((part) =>
    !ONLY_LOOKS.test(part.trim()) && RUNS_TESTS.test(part)
  );
}

function isOurCommand(prompt: string, host: HostTraits): boolean {
  const start = prompt.slice(0, 100).trimStart().toLowerCase();
  return start.startsWith("tm:") || start.startsWith(host.commandName(""));
}
