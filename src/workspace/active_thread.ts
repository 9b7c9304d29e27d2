import { idFrom } from "../memory/ids.ts";
import { chooseThread } from "../session/choose_thread.ts";
import type { Session } from "../session/session.ts";
import { type Config, ensureIgnores } from "../store/config.ts";
import type { Store } from "../store/locate.ts";
import { projectIds } from "../store/projects.ts";
import { Problem } from "../util/problem.ts";
import { listWithin } from "../util/text.ts";
import type { Workspace } from "./workspace.ts";

/** The conversation's own project; else the checkout's; else the only one. */
export function chooseProject(store: Store, config: Config, session: Session): string {
  const ids = projectIds(store);
  const configured = config.text("activeProjectId");
  const wanted = [session.state.project, configured === undefined ? "" : idFrom(configured)];
  const id = wanted.find((id) => ids.includes(id)) ?? (ids.length === 1 ? ids[0] : undefined);
  if (id) return id;
  throw new Problem(`No project is selected. There are: ${listWithin(ids, 600)}.`, "Choose with `project_switch`.");
}

/** Keeps the conversation's thread, unless it is gone or the branch, checkout or project has changed. */
export function settleThread({ config, project, store, threads, catalog }: Workspace, session: Session): void {
  const { state } = session;
  const checkout = store.here?.top ?? store.root;
  // A detached HEAD, as during a rebase, keeps the thread, even while the thread's file isn't there.
  const isDetached = store.here !== undefined && !store.here.branch && state.checkout === checkout;
  const branch = isDetached ? state.branch : store.here?.branch ?? "";
  const isSameProject = state.project === project.id;
  const isSamePlace = isSameProject && state.checkout === checkout && state.branch === branch;
  const isConfigured = idFrom(config.text("activeProjectId") ?? project.id) === project.id;
  const thread = isSamePlace && (isDetached || threads.find(state.thread)) ? state.thread : chooseThread({
    branch: branch || undefined,
    recentHere: config.threadOn(project.id, branch),
    recent: isSameProject ? state.thread : isConfigured ? config.text("activeThreadId") : undefined,
    find: (id) => threads.find(id),
    oldestOpenOn: (name) => catalog.oldestOpenOn(name),
  });
  session.moveTo({ checkout, branch, project: project.id, thread });
}

/** Makes a thread the conversation's own and, unless a subagent asks, the first choice of new conversations. */
export function activate(workspace: Workspace, session: Session, thread: string, { carriesWork = false } = {}): void {
  const { config, project, store } = workspace;
  const { caller, state: { checkout, branch } } = session;
  // The file is all that a terminal has to keep its thread in.
  if (config.damage && !caller.session) {
    throw new Problem(`${config.damage.message} Nothing was changed.`, config.damage.hint);
  }
  session.moveTo({ checkout, branch, project: project.id, thread }, { carriesWork });
  if (caller.subagent) return;
  ensureIgnores(store, "config.json");
  config.remember(project.id, thread, store.here?.branch);
}
