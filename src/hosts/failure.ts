import type { Caller } from "../session/caller.ts";
import { logFailure } from "../store/failures.ts";
import type { Store } from "../store/locate.ts";
import { excerpt } from "../util/text.ts";
import { storeOf } from "../workspace/access.ts";

export function reportFailure(caller: Caller, hook: string, error: unknown): void {
  let store: Store | undefined;
  try {
    store = storeOf(caller);
  } catch {
    // Finding the store may be the very thing that failed.
  }
  logFailure(store, `hook ${excerpt(hook, 40)}`, error);
}
