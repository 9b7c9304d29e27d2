import type { ShellCommand } from "../session/journal/entries.ts";
import type { Session } from "../session/session.ts";
import { logFailure } from "../store/failures.ts";
import { masked } from "../store/secrets.ts";
import { isWatched, recordDeeds } from "./commits.ts";
import type { Rule } from "./rules.ts";
import { recordStops, stopsIn } from "./stops.ts";
import { mayRunIn } from "./triggers.ts";

const LONGEST_COMMAND = 4_000;

interface Done {
  call?: string;
  edited: readonly string[];
  command?: ShellCommand;
}

/** Records what later checks need to know of a call that has run. */
export function noteCall(
  { store, caller, now: at }: Session,
  rules: readonly Rule[],
  { call, edited, command }: Done,
): void {
  const patterns = rules.flatMap(({ check }) => check.runBeforeCommit ?? []);
  // Its other words may be a runner's, which has other spellings.
  const lastWords = patterns.map((pattern) => pattern.split(" ").findLast((word) => !word.startsWith("-"))!);
  const isWanted = (text: string): boolean => lastWords.some(mayRunIn(text));
  const whole = command?.text ?? "";
  // What makes a command long is a here-document.
  const text = whole.length > LONGEST_COMMAND
    ? whole.split("\n").filter(isWanted).join("\n").slice(0, LONGEST_COMMAND)
    : whole;
  const hasEnded = command?.result === "passed" || command?.result === "result unknown";
  const watched = edited.filter((file) => rules.some((rule) => isWatched(rule, file)));
  try {
    recordDeeds(store, [
      ...watched.map((edited) => ({ edited, ran: "", at })),
      ...hasEnded && isWanted(text) ? [{ edited: "", ran: masked(text), at }] : [],
    ]);
    // Nothing else tells that the user said yes.
    const stops = call && rules.some(({ check }) => check.strict) ? stopsIn(store, caller.session ?? "") : [];
    const asked = stops.filter((stop) => stop.what === "asked" && stop.call === call);
    recordStops(store, caller.session ?? "", asked.map((stop) => ({ ...stop, what: "overruled" })));
  } catch (error) {
    logFailure(store, "recording a call for the checks", error);
  }
}
