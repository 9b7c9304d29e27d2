import { Session } from "../session/session.ts";
import { joinParagraphs } from "../util/text.ts";
import { recallForText } from "../view/recall.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Recalled } from "./presenting.ts";
import { deliverRecalled, guarded, MOST_AT_A_PROMPT, RECALL_LIMITS, recalled, searchableFor } from "./recall.ts";
import { deliverRules } from "./rules.ts";

/** Of a subagent's share, what is kept for the items about its task when the rules would fill it all. */
const FOR_THE_TASK = 1_500;

/** The keys of the items about a task. They are kept for the subagent's start, which doesn't say what its task is. */
export function itemsForTask(workspace: Workspace, session: Session, task: string): string[] {
  if (!session.options.recall) return [];
  const items = guarded(session, () => recallForText(searchableFor(workspace, session), task));
  return items.slice(0, MOST_AT_A_PROMPT).map(({ document }) => document.key);
}

/** A subagent has none of its parent's context: it gets the rules, and the items about its task. */
export function briefSubagent(workspace: Workspace, session: Session, keys: readonly string[], room: number): string {
  const limit = Math.min(room, RECALL_LIMITS.subagent);
  const view = workspace.view(workspace.activeIn(session));
  const rules = deliverRules(workspace, session, {
    lead: "ThreadMind: these rules hold in this project.",
    limit: keys.length ? limit - FOR_THE_TASK : limit,
  });
  const find = (): Recalled[] => recalled(workspace, keys.flatMap((key) => view.recallable(key) ?? []));
  return joinParagraphs(
    rules,
    deliverRecalled(session, "this task", find, limit - rules.length - 2),
  );
}
