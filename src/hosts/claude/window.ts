import { WINDOW_STEPS } from "../../../plugin/hooks/shared.ts";
import type { WindowReport } from "../../session/host_traits.ts";

/** The window of which `tokens` is `percent`. That is a whole number, so a likely window that fits it is preferred. */
export function inferWindow(report: WindowReport, tokens: number, percent: number): number {
  if (tokens <= 0 || percent < 1 || percent >= 100) return report.inferred;
  const fits = (window: number): boolean => Math.abs(100 * tokens / window - percent) <= 0.51;
  return [report.inferred, ...WINDOW_STEPS, report.model].find(fits) ?? (Math.round(tokens / percent / 100) * 10_000);
}
