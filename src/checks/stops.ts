// Which calls have been stopped, and what the user has allowed. These are logs, so a hook needs no lock for them.
import { appendLocal, readLocal, safeName } from "../store/local.ts";
import type { PrivateFolder } from "../store/locate.ts";
import { conform, jsonLines } from "../util/json.ts";
import { CHECKS } from "./stored_triggers.ts";

export interface Stop {
  what: "stopped" | "asked" | "overruled" | "allowed";
  /** The rule's id. */
  rule: string;
  /** The digest of what was stopped, for whom, and the id of that call. */
  subject: string;
  call: string;
}

export interface StopCount {
  stopped: number;
  overruled: number;
}

const COUNTS = `${CHECKS}/counts.jsonl`;

export function stopsIn(folder: PrivateFolder, conversation: string): Stop[] {
  const shape = { what: "", rule: "", subject: "", call: "" };
  return jsonLines(readLocal(folder, logOf(conversation))).map((line) => conform(line, shape) as Stop);
}

export function recordStops(folder: PrivateFolder, conversation: string, stops: readonly Stop[]): void {
  const lines = (entries: readonly object[]): string => entries.map((entry) => `\n${JSON.stringify(entry)}`).join("");
  if (!stops.length) return;
  appendLocal(folder, logOf(conversation), lines(stops));
  // One call counts once for a rule, however many of its files break that.
  const counted = new Map(stops.map(({ what, rule }) => [what + rule, { what, rule }]));
  appendLocal(folder, COUNTS, lines([...counted.values()]));
}

/** By rule, in this clone. */
export function stopCounts(folder: PrivateFolder): Map<string, StopCount> {
  const counts = new Map<string, StopCount>();
  for (const { what, rule } of jsonLines(readLocal(folder, COUNTS))) {
    const count = counts.get(String(rule)) ?? { stopped: 0, overruled: 0 };
    if (what === "stopped" || what === "asked") count.stopped++;
    if (what === "overruled") count.overruled++;
    counts.set(String(rule), count);
  }
  return counts;
}

function logOf(conversation: string): string {
  return `${CHECKS}/${safeName(conversation)}.stops.jsonl`;
}
