import { join, relative } from "pathe";
import { namesOfBranch } from "../git/refs.ts";
import { idFrom } from "../model/ids.ts";
import { ROOT, type ThreadFacts } from "../model/thread.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { moveTo } from "../session/move.ts";
import type { Session } from "../session/session.ts";
import { type Config, ensureIgnores } from "../store/config.ts";
import type { Store } from "../store/locate.ts";
import { projectIds, readProject } from "../store/projects.ts";
import { canonical, isWithin } from "../util/paths.ts";
import { Problem, refusalFor } from "../util/problem.ts";
import { listWithin } from "../util/text.ts";
import type { Overview } from "./overview.ts";

/** The conversation's own project; else its folder's; else the checkout's; else the only one that is no folder's. */
export function chooseProject(store: Store, config: Config, session: Session): string {
  const ids = projectIds(store);
  if (ids.length === 1) return ids[0]!;
  if (ids.includes(session.state.project)) return session.state.project;
  const folders = new Map(ids.map((id) => [id, folderOfProject(store, id)]));
  const here = folderInStore(store, session.caller);
  const around = ids.filter((id) => folders.get(id) && isWithin(folders.get(id)!, here))
    .sort((a, b) => folders.get(b)!.length - folders.get(a)!.length);
  const configured = config.text("activeProjectId");
  const general = ids.filter((id) => !folders.get(id));
  const wanted = [
    around[0],
    configured === undefined ? undefined : idFrom(configured),
    general.length === 1 ? general[0] : undefined,
  ];
  const id = wanted.find((id) => id !== undefined && ids.includes(id));
  if (id) return id;
  throw new Problem(`No project is selected. There are: ${listWithin(ids, 600)}.`, "Choose with `project_switch`.");
}

/** The caller's directory, from the store's root or from the same place in its worktree. "" at that root. */
export function folderInStore({ root, repo, here }: Store, caller: Caller): string {
  const base = repo && here ? join(here.top, relative(repo.top, root)) : root;
  const dir = canonical(directoriesOf(caller)[0] ?? base);
  return isWithin(base, dir) ? relative(base, dir) : "";
}

/** A project that can't be read must not keep the others from being chosen. */
export function folderOfProject(store: Store, id: string): string | undefined {
  try {
    return readProject(store, id).folder;
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** Keeps the conversation's thread, unless it is gone or the branch, checkout or project has changed. */
export function settleThread(overview: Overview, session: Session): void {
  const { project, store } = overview;
  const { state } = session;
  const { checkout } = store;
  // A detached HEAD keeps the thread, even while the thread's file isn't there.
  const isAdrift = store.here !== undefined && !store.here.branch && state.checkout === checkout;
  const branch = isAdrift ? state.branch : store.here?.branch ?? "";
  const isSameCheckout = state.project === project.id && state.checkout === checkout;
  const isSameBranch = isSameCheckout && (state.branch === branch || namesOfBranch(store.here).includes(state.branch));
  const isKept = isSameBranch &&
    (overview.confirm(overview.catalog.chainOf(state.thread)).find(state.thread) || isAdrift);
  moveTo(session, {
    checkout,
    branch,
    project: project.id,
    thread: isKept ? state.thread : chooseThread(overview, session),
  });
}

/** Makes a thread the conversation's own and, unless a subagent asks, the first choice of new conversations. */
export function activate(overview: Overview, session: Session, thread: string, { carriesWork = false } = {}): void {
  const { config, project, store } = overview;
  const { caller, state: { checkout, branch } } = session;
  // The file is all that a terminal has to keep its thread in.
  const fault = caller.session ? undefined : config.damage ?? config.trackedFault;
  if (fault) throw refusalFor(fault);
  moveTo(session, { checkout, branch, project: project.id, thread }, { carriesWork });
  if (caller.subagent) return;
  ensureIgnores(store, "config.json");
  const isOfFolder = project.folder !== undefined && isWithin(project.folder, folderInStore(store, caller));
  config.remember(project.id, thread, store.here?.branch, { isOfFolder });
}

/**
 * For a conversation that is new, or whose branch has changed: this branch's most recent thread; else its oldest open
 * one; else the most recent of all, unless that is another branch's; else the root. Never one that has landed.
 */
function chooseThread(overview: Overview, { state }: Session): string {
  const { config, project, store } = overview;
  const catalog = overview.confirm();
  const usable = (id: string | undefined): ThreadFacts | undefined => {
    const thread = id === undefined ? undefined : catalog.find(idFrom(id));
    return thread?.hasLanded ? undefined : thread;
  };
  const branch = store.here?.branch;
  const recentHere = usable(config.threadOn(project.id, branch ?? "")) ??
    namesOfBranch(store.here).slice(1).map((name) => usable(config.threadOn(project.id, name))).find(Boolean);
  const here = recentHere ?? overview.threadOfBranch();
  if (here) return here.id;
  const isConfigured = idFrom(config.text("activeProjectId") ?? project.id) === project.id;
  const latest = usable(
    state.project === project.id ? state.thread : isConfigured ? config.text("activeThreadId") : undefined,
  );
  return latest && (!branch || !latest.branch || overview.isLinkedHere(latest)) ? latest.id : ROOT;
}
