import { storedStatus } from "../features/status/stored_status.ts";
import type { Input } from "../util/stdio.ts";
import { storeOf } from "../workspace/access.ts";
import { answer } from "./answer.ts";
import { drawStatusLine, readStatusInput, statusLineCaller } from "./status_line.ts";

/** `threadmind status-line`, from what is stored. It is empty without a project. */
export function run(given: Input): Promise<never> {
  const base = statusLineCaller();
  return answer(base, "status-line", given, async (input) => {
    const { caller, usage } = readStatusInput(base, input);
    const store = storeOf(caller);
    if (!store) return "";
    const status = storedStatus(store, caller, usage);
    return status ? drawStatusLine(status, caller) : (await import("./hook.ts")).answerStatusLine(input);
  });
}
