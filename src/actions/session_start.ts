import { unitBudget } from "../memory/budget.ts";
import type { Caller } from "../session/caller.ts";
import { readHost } from "../session/hosts.ts";
import { contextOf } from "./context.ts";
import { inStore, storeOf } from "./scope.ts";

/** What a hook has to say. */
export interface Outcome {
  /** For the model. */
  context?: string;
  /** For the user. */
  notice?: string;
}

/** Past this, the host gives the model only the first 2,000. */
export const HOOK_BUDGET = unitBudget(10_000);

export function startSession(caller: Caller, source: string): Outcome {
  const store = storeOf(caller);
  if (!store || caller.agent) return {};
  const predecessor = source === "clear" || source === "fork" ? readHost(store, caller.host)?.session : undefined;
  return inStore(store, caller, (scope) => ({ context: contextOf(scope, scope.active, HOOK_BUDGET) }), { predecessor });
}
