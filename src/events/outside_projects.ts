import { relative } from "pathe";
import { personalContext } from "../context/personal.ts";
import { recallOnStep } from "../context/recall.ts";
import { deliverRules } from "../context/rules.ts";
import { stepOf } from "../context/step.ts";
import { MEMORY_FOR } from "../model/audience.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { forgetIfLost } from "../session/lifecycle.ts";
import type { Store } from "../store/locate.ts";
import { type Budget, roomAfter } from "../util/budget.ts";
import { canonical, pathFrom } from "../util/paths.ts";
import { excerpt, joinParagraphs } from "../util/text.ts";
import { codePaths } from "../workspace/checkout_paths.ts";
import { inStore, withoutProject } from "../workspace/open.ts";
import type { AgentEvent, Reply, ToolEvent } from "./event.ts";
import { isOwedPersonal, storesTouched } from "./no_project.ts";

/** A conversation that has no project still gets the user's own memory, and the rules of a repository below it. */
export function outsideProjects(caller: Caller, event: AgentEvent, budget: Budget | undefined): Reply {
  if (!budget) return {};
  if (isOwedPersonal(caller, event)) {
    return { context: withoutProject(caller, (workspace) => personalContext(workspace, budget)) };
  }
  if (event.kind !== "toolUsed") return {};
  const texts: string[] = [];
  for (const store of storesTouched(caller, event)) {
    texts.push(rulesOf(store, caller, event, roomAfter(budget, ...texts)));
  }
  return { context: joinParagraphs(...texts) };
}

function rulesOf(store: Store, caller: Caller, event: ToolEvent, room: number): string {
  const { edited = [], read = [], written } = event;
  const top = canonical(directoriesOf(caller)[0] ?? ".");
  const files = codePaths(store, [...edited, ...read].map((file) => pathFrom(top, file)));
  // Its process isn't noted: the conversation is only visiting.
  return inStore(store, { ...caller, cwd: store.root, pid: undefined }, (workspace, session) => {
    if (!session.records.isWritable) return "";
    const lead = `ThreadMind: this holds in ${excerpt(relative(top, store.root))}/.`;
    forgetIfLost(session, lead);
    // Those for every project came with the start.
    const rules = deliverRules(workspace, session, { lead, limit: room, except: MEMORY_FOR["me-everywhere"] });
    const opening = rules || lead;
    const step = session.options.recall && stepOf(files, written);
    const recalled = step && recallOnStep(workspace, session, step, room - opening.length - 2);
    return recalled ? joinParagraphs(opening, recalled) : rules;
  });
}
