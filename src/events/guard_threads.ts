import { rulesAmong, rulesIn } from "../checks/rules.ts";
import { mayHaveTaskChecks, storedTriggers, storeTriggers } from "../checks/stored_triggers.ts";
import { triggersOf } from "../checks/triggers.ts";
import { hasPersonalStore, personalStore } from "../store/personal/folder.ts";
import { projectIds, projectPath } from "../store/projects.ts";
import { stampBeforeReading } from "../store/stamp.ts";
import { withoutProject } from "../workspace/open.ts";
import { glanceAt } from "../workspace/views.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { GuardAccess } from "./before_tool.ts";

/** Works out the rules that aren't stored, and stores them. */
export const GUARD_FROM_THREADS: GuardAccess<Workspace> = {
  Open: Workspace,

  rulesIn(workspace, session) {
    // While the triggers are current, so is all that they were made from.
    if (!storedTriggers(workspace.store)) renewTriggers(workspace);
    const thread = workspace.activeIn(session);
    return rulesIn(workspace, thread, () => glanceAt(workspace, thread).memory.view.holding);
  },

  ownRules(caller) {
    if (!hasPersonalStore()) return undefined;
    return withoutProject(caller, (workspace, session) => {
      const rules = rulesAmong(workspace.view(workspace.catalog.root).holding);
      return { store: workspace.store, folder: personalStore(), rules, session };
    });
  },
};

function renewTriggers(workspace: Workspace): void {
  const { store, project, threads, catalog } = workspace;
  // Which rules hold then depends on the conversation.
  if (projectIds(store).length > 1 || mayHaveTaskChecks(store)) return void workspace.confirm();
  const paths = [
    `${store.dir}/projects`,
    projectPath(store, project.id),
    ...catalog.isSmall ? catalog.threads.flatMap(({ id, notes = [] }) => [threads.pathOf(id), ...notes]) : [],
    ...catalog.stored.neighbours.flatMap(({ files }) => files),
  ];
  const own = { paths, stamp: stampBeforeReading(paths) };
  const triggers = triggersOf(rulesAmong(workspace.view(catalog.root).items).map(({ check }) => check));
  const { watched, gitFault } = workspace.catalog.stored;
  if (!gitFault) storeTriggers(store, { triggers, watched: [own, ...watched] });
}
