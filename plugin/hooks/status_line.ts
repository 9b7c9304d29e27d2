import type { EngineInterface, RenderInput } from "claude-code";
import { ask } from "./executable.ts";
import { usageOf } from "./usage.ts";

const OUR_LINE = /^🧵 [\w-]+(?: \[\w+\])?(?: · (?:\S+|saved [\w ]+|no summary yet|(?:⚠ )?~\S+ unsaved|ctx \d+%))*$/mu;

/** The user's own status line with ours under it, unless theirs already has ours. */
export async function statusText(
  $: EngineInterface,
  { text, isManaged, columns }: RenderInput<"StatusLine">["props"],
): Promise<string | null> {
  const { tokens, modelWindow } = await usageOf($);
  const status = await ask($, "mod-status", { tokens, model_window: modelWindow, columns });
  // A managed status line is drawn where a mod can't read it.
  if (!status || (status.isDrawnByCommand && isManaged)) return text;
  // The host runs the command only after an answer, so its line misses a switch of thread or branch.
  if (text && status.isDrawnByCommand && text.includes("🧵")) return text.replace(OUR_LINE, () => status.line);
  return text?.trim() ? `${text.trimEnd()}\n${status.line}` : status.line;
}
