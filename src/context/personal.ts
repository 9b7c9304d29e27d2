import { ROOT } from "../model/thread.ts";
import type { Budget } from "../util/budget.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { PERSONAL_LEAD } from "./guidance.ts";
import { outlineOf } from "./outline.ts";
import { renderContext } from "./render.ts";
import { warningsFor } from "./warnings.ts";

/** The context of a folder that has no project; "" if the user has nothing for it. */
export function personalContext(workspace: Workspace, budget: Budget): string {
  const outline = outlineOf(workspace.project, workspace.view({ id: ROOT }), () => true);
  const warnings = warningsFor(workspace.catalog.neighbourFaults);
  if (!outline.entries.length && !warnings.length) return "";
  return renderContext(outline, budget, {
    lead: [PERSONAL_LEAD, ...warnings],
    isPartial: true,
    update: { limit: budget.limit },
  }).text;
}
