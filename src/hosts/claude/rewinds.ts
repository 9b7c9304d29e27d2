import type { Period } from "../../session/meter.ts";
import { endsOf, linesBackwards } from "../../util/lines.ts";
import { reading } from "../transcript_reader.ts";

/** What Claude Code writes in the user's name besides a prompt. Quotes inside strings are escaped. */
const NO_PROMPT =
  /"type": ?"tool_result"|"is(?:Meta|Sidechain|CompactSummary)": ?true|"content": ?"<(?:local-)?command-/;

/**
 * A rewind shows only in the next prompt's row, which is written after that prompt's hook: its parent lies before other
 * prompts. This looks at the latest prompt alone.
 */
export function takenBack(transcript: string): Period[] {
  return reading(transcript, (file, size): Period[] => {
    let latest: { parent: string; at: number } | undefined;
    let from: number | undefined;
    for (const line of linesBackwards(file, size)) {
      const row = endsOf(line);
      if (row.includes('"compact_boundary"')) break;
      if (latest && row.includes(`"uuid":"${latest.parent}"`)) return from ? [{ from, to: latest.at - 1 }] : [];
      if (!row.includes('"type":"user"') || NO_PROMPT.test(row)) continue;
      const at = Date.parse(/"timestamp":"([^"]+)"/.exec(row)?.[1] ?? "");
      const parent = /"parentUuid":"([^"]+)"/.exec(row)?.[1];
      if (latest) from = at;
      else if (parent) latest = { parent, at };
      else break;
    }
    return [];
  }) ?? [];
}
