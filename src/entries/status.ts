import type { Input } from "../util/stdio.ts";
import { NotStored, Overview } from "../workspace/overview.ts";
import { answer } from "./answer.ts";
import { statusLineCaller, statusLineFor } from "./status_line.ts";

/** `threadmind status-line`, from what is stored. */
export function run(given: Input): Promise<never> {
  const base = statusLineCaller();
  return answer(base, "status-line", given, async (input) => {
    try {
      return statusLineFor(Overview, input, base);
    } catch (error) {
      if (!(error instanceof NotStored)) throw error;
      return (await import("./hook.ts")).answerStatusLine(input);
    }
  });
}
