import { sumOf } from "../../util/lists.ts";
import { plural } from "../../util/text.ts";
import type { Budget } from "../../util/budget.ts";
import { type ContextParts, renderContext, type Sourced } from "../../context/render.ts";
import { isGeneralRule } from "../../model/item.ts";
import { itemsOf } from "../../model/summary.ts";

/** The constraints without paths that a start has no room for. */
export function overflowingRules(parts: ContextParts, budget: Budget): Sourced[] {
  const rules = parts.chain.flatMap(({ summary }) => itemsOf(summary, "constraints")).filter(isGeneralRule);
  // Rendering is costly, and these come first in it.
  if (sumOf(rules, ({ text }) => text.length) < budget.limit / 2) return [];
  return renderContext(parts, budget).missing.filter(({ item }) => isGeneralRule(item));
}

export function overflowLine(count: number, { limit }: Budget): string {
  return `A start of ${limit} characters has no room for ${plural(count, "constraint")}`;
}
