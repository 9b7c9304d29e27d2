// For `runBeforeCommit`: what has been edited and run in a checkout, by any conversation. It is recorded only while a
// rule asks about it.
import { matchesGlob } from "../model/globs.ts";
import { appendLocal, localPath, readLocal, writeLocal } from "../store/local.ts";
import type { Store } from "../store/locate.ts";
import { statOf } from "../util/files.ts";
import { conform, jsonLines } from "../util/json.ts";
import { digest } from "../util/text.ts";
import { isAbout } from "./breaches.ts";
import type { Rule } from "./rules.ts";
import { CHECKS } from "./stored_triggers.ts";

/** One of the two is "". A command is one that didn't fail. */
export interface Deed {
  edited: string;
  ran: string;
  at: number;
}

const LARGEST_LOG = 200_000;

export function recordDeeds(store: Store, deeds: readonly Deed[]): void {
  if (!deeds.length) return;
  const name = logOf(store);
  if ((statOf(localPath(store, name))?.size ?? 0) > LARGEST_LOG) {
    writeLocal(store, name, readLocal(store, name)!.slice(-LARGEST_LOG / 2));
  }
  appendLocal(store, name, deeds.map((deed) => `\n${JSON.stringify(deed)}`).join(""));
}

/** The oldest first. */
export function deedsIn(store: Store): Deed[] {
  return jsonLines(readLocal(store, logOf(store))).map((line) => conform(line, { edited: "", ran: "", at: 0 }));
}

export function isWatched(rule: Rule, file: string): boolean {
  const { runBeforeCommit, except = [] } = rule.check;
  return runBeforeCommit !== undefined && isAbout(rule, file) && !except.some((glob) => matchesGlob(glob, file));
}

function logOf({ checkout }: Store): string {
  return `${CHECKS}/deeds-${digest(checkout)}.jsonl`;
}
