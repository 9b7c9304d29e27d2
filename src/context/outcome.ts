import { unitBudget } from "../memory/budget.ts";

/** What a hook has to say. */
export interface Outcome {
  /** For the model. */
  context?: string;
  /** For the user. */
  notice?: string;
  /** The whole answer to a prompt, which then goes to no model. */
  answer?: string;
  /** For the summariser of a compaction. */
  instructions?: string;
}

/** Past this, the host gives the model only the first 2,000. */
export const HOOK_BUDGET = unitBudget(10_000);
