import { WINDOW_STEPS, type WindowFacts } from "../../plugin/hooks/shared.ts";

export { percentOf, windowOf } from "../../plugin/hooks/shared.ts";

export const NO_WINDOW: Required<WindowFacts> = { compactsAt: 0, inferred: 0, model: 0, peak: 0 };

/** The window of which `tokens` is `percent`. That is a whole number, so a likely window that fits it is preferred. */
export function inferWindow(facts: typeof NO_WINDOW, tokens: number, percent: number): number {
  if (tokens <= 0 || percent < 1 || percent >= 100) return facts.inferred;
  const fits = (window: number): boolean => Math.abs(100 * tokens / window - percent) <= 0.51;
  return [facts.inferred, ...WINDOW_STEPS, facts.model].find(fits) ?? (Math.round(tokens / percent / 100) * 10_000);
}
