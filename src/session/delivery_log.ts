import { conform, isRecord, jsonLines } from "../util/json.ts";
import type { Period } from "./meter.ts";

/** One line of the record. It is a log, so that a hook appends a few bytes however much was given before. */
export interface Step extends Circumstances {
  /** The place whose context was given, and that context's threads. */
  place?: string;
  chain?: string[];
  /** By thread, the items given. */
  given?: Record<string, string[]>;
  /** What brought them: see `Cause`. */
  by?: string;
  /** Of those, the ones that were cut short. */
  cut?: string[];
  /** How many characters it took, if this was a recall. */
  recalled?: number;
  /** Items that were left out for space, and are not owed. One text, because there may be thousands. */
  passed?: string;
  /** The stamp of the memory at a moment when nothing was owed. */
  settled?: string;
  /** Items that no longer hold, as the agent knows. */
  dropped?: string[];
  /** The user's words were given. */
  words?: boolean;
  revokes?: Revocation;
}

export interface Cause {
  /** "" for a context, "save", "prompt", or a step's name. */
  by: string;
  at: number;
}

export interface Circumstances {
  at?: number;
  /** The model may lose this without our knowing. */
  isTentative?: boolean;
}

/** Which of the steps before no longer count: the tentative ones, or those of a time. */
export type Revocation = "tentative" | Period;

export function isRevokedBy(what: Revocation, { isTentative = false, at = 0 }: Step): boolean {
  return what === "tentative" ? isTentative : at >= what.from && at <= what.to;
}

/** A log's steps. Of one that was revoked, only its share of the room for recall is left. */
export function stepsIn(log: string | undefined): Step[] {
  const revocations = new Set<Revocation>();
  return jsonLines(log).map(stepOf).reverse().map((step) => {
    if (step.revokes) revocations.add(step.revokes);
    const isRevoked = !step.revokes && [...revocations].some((what) => isRevokedBy(what, step));
    return isRevoked ? { recalled: step.recalled } : step;
  }).reverse();
}

function stepOf(line: Record<string, unknown>): Step {
  const { place, chain, given, cut, recalled, passed, settled, dropped, words, at, isTentative, revokes } = line;
  const list = (value: unknown): string[] => Array.isArray(value) ? value : [];
  const byThread = Object.entries(isRecord(given) ? given : {}).map(([thread, keys]) => [thread, list(keys)]);
  return {
    place: conform(place, ""),
    chain: list(chain),
    given: Object.fromEntries(byThread),
    by: conform(line.by, ""),
    cut: list(cut),
    recalled: conform(recalled, 0),
    passed: conform(passed, ""),
    settled: conform(settled, ""),
    dropped: list(dropped),
    words: words === true,
    isTentative: isTentative === true,
    at: conform(at, 0),
    revokes: isRecord(revokes) ? conform(revokes, { from: 0, to: 0 }) : revokes ? "tentative" : undefined,
  };
}
