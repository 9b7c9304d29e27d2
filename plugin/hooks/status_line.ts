import type { EngineInterface, RenderInput } from "claude-code";
import { ask } from "./executable.ts";
import { usageOf } from "./usage.ts";

/** The user's own status line with ours under it, unless theirs already has ours. */
export async function statusText(
  $: EngineInterface,
  { text, isManaged, columns }: RenderInput<"StatusLine">["props"],
): Promise<string | null> {
  const { tokens, modelWindow } = await usageOf($);
  const status = await ask($, "mod-status", { tokens, model_window: modelWindow, columns });
  // A managed status line is drawn where a mod can't read it.
  if (!status || (status.isDrawnByCommand && (isManaged || text?.includes("🧵")))) return text;
  return text?.trim() ? `${text.trimEnd()}\n${status.line}` : status.line;
}
