import { rulesAmong } from "../../checks/rules.ts";
import { recordStops } from "../../checks/stops.ts";
import { idAtStartOf } from "../../model/naming.ts";
import type { Caller } from "../../session/caller.ts";
import { personalStore } from "../../store/personal/folder.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import { inMemory } from "../../workspace/open.ts";
import { theItemNamed } from "./retract.ts";

/** Lets this conversation's calls pass a rule's check. */
export function allow(caller: Caller, name: string): string {
  if (!name) throw new Problem("There is nothing to allow.", "Type the rule's id after the command.");
  return inMemory(caller, (workspace, session) => {
    const view = workspace.view(workspace.activeIn(session));
    const item = theItemNamed(caller, view, idAtStartOf(view, name) ?? name);
    const [rule] = rulesAmong([item]);
    if (!rule) return `${item.document.id} has no check, so it stops nothing.`;
    if (!session.isAttended) return "A run that no one attends can't be allowed past a rule.";
    const folder = workspace.project.isAbsent ? personalStore() : workspace.store;
    recordStops(folder, session.state.id, [{ what: "allowed", rule: rule.id, subject: "", call: "" }]);
    return `Allowed for this conversation, despite "${excerpt(rule.text, 120)}"\nTell the agent to go on.`;
  });
}
