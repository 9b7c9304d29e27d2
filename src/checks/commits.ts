// For `runBeforeCommit`: what has been edited and run in a checkout, by any conversation, and what a commit then breaks.
// It is recorded only while a rule asks about it.
import { isIgnored, uncommittedFiles } from "../git/tracking.ts";
import { matchesGlob } from "../model/globs.ts";
import type { SimpleCommand } from "../shell/command.ts";
import { includesCommand, matchesCommand } from "../shell/pattern.ts";
import { appendLocal, localPath, readLocal, writeLocal } from "../store/local.ts";
import type { Store } from "../store/locate.ts";
import { statOf } from "../util/files.ts";
import { conform, jsonLines } from "../util/json.ts";
import { digest } from "../util/text.ts";
import { type Breach, isAbout } from "./breaches.ts";
import type { Rule } from "./rules.ts";
import { CHECKS } from "./stored_triggers.ts";

/** One of the two is "". A command is one that didn't fail. */
export interface Deed {
  edited: string;
  ran: string;
  at: number;
}

/** A command of a line, or a file that one edits. */
export type Step = SimpleCommand | string;

interface Commit {
  words: readonly string[];
  /** What its own line does first. */
  after: readonly Step[];
}

const LARGEST_LOG = 200_000;
/** They all go on one command line of git's. */
const MOST_FILES = 300;
/** Each of these starts git. */
const MOST_ASKED = 5;

export function recordDeeds(store: Store, deeds: readonly Deed[]): void {
  if (!deeds.length) return;
  const name = logOf(store);
  if ((statOf(localPath(store, name))?.size ?? 0) > LARGEST_LOG) {
    writeLocal(store, name, readLocal(store, name)!.slice(-LARGEST_LOG / 2));
  }
  appendLocal(store, name, deeds.map((deed) => `\n${JSON.stringify(deed)}`).join(""));
}

/** The oldest first. */
function deedsIn(store: Store): Deed[] {
  return jsonLines(readLocal(store, logOf(store))).map((line) => conform(line, { edited: "", ran: "", at: 0 }));
}

export function isWatched(rule: Rule, file: string): boolean {
  const { runBeforeCommit, except = [] } = rule.check;
  return runBeforeCommit !== undefined && isAbout(rule, file) && !except.some((glob) => matchesGlob(glob, file));
}

export function breachesOfCommit(
  store: Store,
  rules: readonly Rule[],
  commit: Commit,
  parse: (text: string) => SimpleCommand[],
): Breach[] {
  const earlier = deedsIn(store);
  return rules.flatMap((rule) => {
    const { runBeforeCommit = [], except = [] } = rule.check;
    if (except.some((pattern) => matchesCommand(pattern, commit.words))) return [];
    return runBeforeCommit.flatMap((pattern) => {
      const isRun = ({ words }: SimpleCommand): boolean => includesCommand(pattern, words);
      const inLine = commit.after.findLastIndex((step) => typeof step !== "string" && isRun(step));
      const editedInLine = commit.after.slice(inLine + 1).filter((step) => typeof step === "string")
        .filter((file) => isWatched(rule, file));
      const since = inLine < 0
        ? earlier.slice(earlier.findLastIndex(({ ran }) => ran && parse(ran).some(isRun)) + 1)
        : [];
      const edits = since.filter(({ edited }) => edited && isWatched(rule, edited));
      if (!mayBeCommitted(store, editedInLine) && !isAnyUncommitted(store, edits)) return [];
      const act = `commits files that were edited since \`${pattern}\` last passed, so run that first`;
      return [{ rule, subject: `${pattern} ${commit.words.join(" ")} ${edits.at(-1)?.at}`, act }];
    });
  });
}

/** What has been committed or undone since is no part of this commit, and nor is what git ignores. */
function isAnyUncommitted({ here }: Store, edits: readonly Deed[]): boolean {
  const files = [...new Set(edits.map(({ edited }) => edited))].slice(-MOST_FILES);
  return here !== undefined && files.length > 0 && Boolean(uncommittedFiles(here, ...files)?.length);
}

function mayBeCommitted({ here }: Store, files: readonly string[]): boolean {
  return here !== undefined && [...new Set(files)].slice(0, MOST_ASKED).some((file) => !isIgnored(here, file));
}

function logOf({ checkout }: Store): string {
  return `${CHECKS}/deeds-${digest(checkout)}.jsonl`;
}
