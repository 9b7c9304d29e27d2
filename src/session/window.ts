/** What is known of the window that compaction really uses, in tokens; 0 is unknown. */
export const NO_WINDOW = {
  /** Where the host will compact, from the mod. */
  compactsAt: 0,
  /** Worked out from the status line's input. */
  inferred: 0,
  model: 0,
  /** The largest that the conversation has been. */
  peak: 0,
};

export type WindowFacts = typeof NO_WINDOW;

const STEPS = [200_000, 400_000, 1_000_000];
/** The host compacts this far short of its window. */
const COMPACTION_MARGIN = 33_000;

/** A 1M model compacts within 400k by default, so a threshold on the model's own window would never be reached. */
export function windowOf({ compactsAt, inferred, model, peak }: WindowFacts, configured: number): number {
  const known = configured || (compactsAt && compactsAt + COMPACTION_MARGIN) || inferred;
  if (known) return known;
  const guess = Math.min(model || STEPS[0]!, STEPS[1]!);
  return peak <= guess ? guess : STEPS.find((step) => step >= peak) ?? STEPS.at(-1)!;
}

/** The window of which `tokens` is `percent`. That is a whole number, so a likely window that fits it is preferred. */
export function inferWindow(facts: WindowFacts, tokens: number, percent: number): number {
  if (tokens <= 0 || percent < 1 || percent >= 100) return facts.inferred;
  const fits = (window: number): boolean => Math.abs(100 * tokens / window - percent) <= 0.51;
  return [facts.inferred, ...STEPS, facts.model].find(fits) ?? (Math.round(tokens / percent / 100) * 10_000);
}

export function percentOf(tokens: number, window: number): number {
  return Math.min(100, Math.floor(100 * tokens / window));
}
