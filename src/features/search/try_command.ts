import { judge } from "../../checks/judge.ts";
import { rulesAmong } from "../../checks/rules.ts";
import { type Caller, directoriesOf } from "../../session/caller.ts";
import { inMemory } from "../../workspace/open.ts";

export interface TriedStop {
  id: string;
  text: string;
  strict: boolean;
  act: string;
}

/** What would stop a shell command. Nothing is run or recorded. */
export async function tryCommand(caller: Caller, text: string): Promise<TriedStop[]> {
  const { store, rules } = inMemory(caller, (workspace, session) => ({
    store: workspace.store,
    rules: rulesAmong(workspace.view(workspace.activeIn(session)).holding),
  }));
  const { breaches } = await judge(store, directoriesOf(caller)[0]!, rules, { command: { text, shell: "posix" } });
  return breaches.map(({ rule, act }) => ({ id: rule.id, text: rule.text, strict: rule.check.strict ?? false, act }));
}
