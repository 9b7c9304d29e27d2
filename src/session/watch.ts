/** The look-out for compactions that no hook announces. */
export interface Watch {
  /** How far the transcript has been searched. 0 before the first look. */
  offset: number;
  /** "made" from a prompt that was expected to cause one until the next look; "missed" if it didn't come. */
  forecast: string;
}

export interface Sighting {
  /** Set once the compaction is in the transcript. */
  summary?: string;
  /** Whether the agent needs its memory again. */
  needsMemory: boolean;
}

export const NEW_WATCH: Watch = { offset: 0, forecast: "" };

/**
 * A conversation that is past its limit is compacted between the prompt's hook and the request, and what comes with
 * that prompt survives. So `isImminent` counts as the compaction, once.
 */
export function look(watch: Watch, seen: { summary?: string; offset: number }, isImminent: boolean): [Watch, Sighting] {
  const { summary } = seen;
  const offset = seen.offset || 1;
  if (summary !== undefined) return [{ offset, forecast: "" }, { summary, needsMemory: watch.forecast !== "made" }];
  if (watch.forecast) return [{ offset, forecast: "missed" }, { needsMemory: false }];
  return [{ offset, forecast: isImminent ? "made" : "" }, { needsMemory: isImminent }];
}
