import type { JournalEntry } from "../journal/entries.ts";

const MAX_SHOWN = 3;
const RUNS_NO_TESTS =
  /^(?:cat|cd|cp|echo|find|git|grep|head|ls|mkdir|mv|rg|rm|sed|tail|test|touch|wc|which|\[)\s|\b(?:install|add)\b/;
const ONLY_READS = /^(?:cat|cd|find|git (?:diff|log|show|status)|grep|head|ls|nl|pwd|rg|sed -n|tail|wc)(?:\s|$)/;
const RUNS_TESTS =
  /(?:^|[\s/])(?:--)?(?:tests?|[\w-]*[-_]tests?|check|pytest|unittest|nextest|jest|vitest|mocha|rspec|phpunit|ctest|tox)(?:\.sh|:\S+)?(?:\s|$)/;
const QUOTED_OR_REDIRECTED = /"(?:\\.|[^"\\])*"|'[^']*'|\d?>&\d|&>/g;

export function isTestCommand(command: string): boolean {
  return command.slice(0, 2_000).split(/[;&|\n]+/).some(runsTests);
}

/** A shell reports only how the last of a line's commands ended, so one that is piped or followed may have failed. */
export function withTrueResult(entry: JournalEntry): JournalEntry {
  if (entry.result !== "passed" && entry.result !== "failed") return entry;
  const line = entry.text.slice(0, 2_000).replace(QUOTED_OR_REDIRECTED, "").trim().replace(/;$/, "");
  const stages = line.includes("pipefail") ? [line] : line.split(/(?<!\|)\|(?!\|)/);
  const isPiped = stages.length > 1 && (stages.slice(0, -1).some(isTestCommand) || !isTestCommand(stages.at(-1)!));
  const isTestFollowed = line.split(/;|\|\||(?<![\\&|])\n/).slice(0, -1).some(isTestCommand);
  return isPiped || isTestFollowed ? { ...entry, result: "result unknown" } : entry;
}

/** The same for two runs of one command. */
export function commandKey({ text }: JournalEntry): string {
  return text.replace(/\s*2>&1/g, "").replace(/\s+/g, " ").trim();
}

/** The latest few, in order. Some agents read files through the shell, and such commands get only the room that is left. */
export function lastCommands(commands: readonly JournalEntry[]): JournalEntry[] {
  const { reads = [], others = [] } = Object.groupBy(commands, ({ text }) => onlyReads(text) ? "reads" : "others");
  const kept = [...reads, ...others].slice(-MAX_SHOWN);
  return commands.filter((command) => kept.includes(command)).map(withTrueResult);
}

function onlyReads(command: string): boolean {
  const parts = command.slice(0, 2_000).replace(QUOTED_OR_REDIRECTED, "").split(/[;&|\n]+/);
  return parts.every((part) => ONLY_READS.test(part.trim()));
}

function runsTests(part: string): boolean {
  return !RUNS_NO_TESTS.test(part.trim()) && RUNS_TESTS.test(part);
}
