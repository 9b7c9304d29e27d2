import type { EngineInterface, PluginOptions } from "claude-code";
import { ask } from "./executable.ts";
import { COMPACTION_MARGIN, percentOf, type Replies, windowOf } from "./shared.ts";

/** Where the host will compact. It knows only after an answer, and takes 10 to 20 ms to say. */
let compactsAt: number | undefined;
/** For a moment after a compaction, the host still reports the size from before it. */
let outdated: number | undefined;
/** The options as the executable has them, which reads the user's file too. It is asked once. */
let resolved: Partial<Replies["mod-options"]> | undefined;

/** Not done while drawing: the host cancels the calls of a drawing that it no longer wants. */
export async function noteMeasurement($: EngineInterface): Promise<number | undefined> {
  outdated = undefined;
  resolved ??= await ask($, "mod-options") ?? {};
  const { breakdown, window } = (await $.session.usage({ breakdown: "summary" })).context;
  // With automatic compaction off there is no threshold, and the model's own window is the limit.
  if (breakdown) compactsAt = breakdown.autoCompactThreshold ?? window - COMPACTION_MARGIN;
  return compactsAt;
}

export async function noteCompaction($: EngineInterface): Promise<void> {
  outdated = (await $.session.usage()).context.tokens;
}

/** Read at each drawing: a figure kept from an event can arrive after the `/clear` that made it wrong. */
export async function usageOf($: EngineInterface): Promise<{ tokens?: number; modelWindow: number }> {
  const { tokens, window } = (await $.session.usage()).context;
  return { tokens: tokens === outdated ? undefined : tokens, modelWindow: window };
}

/** How full the window is, once that is enough for the button to show. */
export async function percentToShow($: EngineInterface, options: PluginOptions): Promise<number | undefined> {
  if (await isDisabled($)) return undefined;
  const { compact_threshold, context_window } = { ...options, ...resolved };
  const threshold = numberOf(await $.env.get("THREADMIND_COMPACT_THRESHOLD"), compact_threshold, 100) ?? 45;
  const window = numberOf(await $.env.get("THREADMIND_CONTEXT_WINDOW"), context_window, 100_000_000);
  const { tokens, modelWindow } = await usageOf($);
  const percent = tokens && percentOf(tokens, windowOf({ compactsAt, model: modelWindow, peak: tokens }, window));
  return threshold && percent && percent >= threshold ? percent : undefined;
}

export async function isDisabled($: EngineInterface): Promise<boolean> {
  return /^\s*(?:true|1|yes|on)\s*$/i.test(await $.env.get("THREADMIND_DISABLE") ?? "");
}

/** As in the executable, a variable comes before the option, and an invalid value counts as none. */
function numberOf(variable: string | undefined, option: unknown, most: number): number | undefined {
  const value = Number(/^(\d+(?:\.\d+)?) *%?$/.exec(variable?.trim() || String(option))?.[1]);
  return value <= most ? value : undefined;
}
