// What most agents have in common.
import type { WindowReport } from "../session/host_traits.ts";
import { type Budget, unitBudget } from "../util/budget.ts";

/** For an agent that sets no limit on context. */
export const USUAL_BUDGET: Budget = unitBudget(10_000);

/** What the user types in an agent that has none of our slash commands. */
export function plainCommandName(command: string): string {
  return command === "init" ? "tm:project <title>" : `tm:${command}`;
}

const USUAL_WINDOW = 200_000;

/** For an agent that says where it will compact. */
export function reportedWindow({ compactsAt }: WindowReport, configured: number): number {
  return configured || compactsAt || USUAL_WINDOW;
}
