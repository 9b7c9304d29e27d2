// What most agents have in common.
import { type Budget, unitBudget } from "../util/budget.ts";

/** For an agent that sets no limit on context. */
export const USUAL_BUDGET: Budget = unitBudget(10_000);

/** What the user types in an agent that has none of our slash commands. */
export function plainCommandName(command: string): string {
  return command === "init" ? "tm:project <title>" : `tm:${command}`;
}
