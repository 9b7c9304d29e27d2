import type { Session } from "../session/session.ts";
import { unitBudget } from "../util/budget.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { deliveriesOf } from "./deliver.ts";
import { outlineOf } from "./outline.ts";
import { renderContext } from "./render.ts";

/** The rules that the agent lacks, and nothing else of a context. `except` is a thread or a memory to leave out. */
export function deliverRules(
  workspace: Workspace,
  session: Session,
  { lead, limit, except }: { lead: string; limit: number; except?: string },
): string {
  const { delivered } = session;
  const outline = outlineOf(
    workspace.project,
    workspace.view(workspace.activeIn(session)),
    (key) => delivered.isOwed(key),
  );
  const entries = outline.entries.filter(({ tier, item }) => tier === "rule" && item?.thread !== except);
  const options = { lead: [lead], isPartial: true, update: { limit: 0 } };
  const { text, kept } = renderContext({ ...outline, entries }, unitBudget(limit), options);
  delivered.add(deliveriesOf(workspace, kept));
  return kept.length ? text : "";
}
