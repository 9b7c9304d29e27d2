import { basename } from "pathe";
import { deliverWhole } from "../../context/owed.ts";
import { excludeLocally } from "../../git/tracking.ts";
import { freeId, idFor, idFrom } from "../../model/ids.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import { newThread, type Project, ROOT } from "../../model/thread.ts";
import { type Caller, directoriesOf } from "../../session/caller.ts";
import { Session } from "../../session/session.ts";
import { authorOf } from "../../store/author.ts";
import { Config, ensureIgnores } from "../../store/config.ts";
import { writeStored } from "../../store/files.ts";
import { keepVersion } from "../../store/history.ts";
import { hiddenStore, type Store, storeFor } from "../../store/locate.ts";
import { projectIds, readProject, writeProject } from "../../store/projects.ts";
import { readOnlyRecords } from "../../store/records.ts";
import { renderThread } from "../../store/thread_file.ts";
import { Threads } from "../../store/threads.ts";
import { UNLIMITED } from "../../util/budget.ts";
import { explain, Problem } from "../../util/problem.ts";
import { excerpt, joinLines, listWithin } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import { NoProject, requireStore, storeOf, underLock } from "../../workspace/access.ts";
import { activate, chooseProject, folderInStore, folderOfProject } from "../../workspace/active_thread.ts";
import { unknown } from "../../workspace/lookup.ts";
import { inStore, withRecords } from "../../workspace/open.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { writeReadme } from "./readme.ts";

export interface ProjectRequest {
  /** By default, the name of the folder. */
  title?: string;
  systemContext?: string;
  mode?: Project["mode"];
  /** Keep the store out of git. */
  local?: boolean;
  /** Running the same request again makes no second project. */
  isOnce?: boolean;
}

export async function createProject(caller: Caller, request: ProjectRequest): Promise<string> {
  const store = storeFor(directoriesOf(caller)[0]!);
  const hidden = hiddenStore(directoriesOf(caller).slice(0, 1));
  if (hidden) throw hidden;
  // A second project, created from a subfolder, is that folder's.
  const folder = (projectIds(store).length && folderInStore(store, caller)) || undefined;
  const sanitizer = new Sanitizer();
  const title = sanitizer.title(request.title ?? (basename(folder ?? store.root) || "project"));
  const systemContext = sanitizer.text(request.systemContext ?? "", "The system context").trim();
  const [wanted, author] = [await idFor(title), await authorOf(store)];
  const { mode = "solo", local } = request;
  if (mode === "team" && !author) {
    throw new Problem(
      "Team mode needs to know who you are.",
      "Set git's user.name and user.email, or THREADMIND_AUTHOR.",
    );
  }

  const id = underLock(store, "write", (records) => {
    const existing = projectIds(store);
    const inFolder = existing.filter((id) => folderOfProject(store, id) === folder);
    if (folder && inFolder[0]) {
      throw new Problem(`There is already a project for ${excerpt(folder)}: ${inFolder[0]}.`, "Nothing was changed.");
    }
    const same = inFolder.find((id) => request.title === undefined || id === wanted);
    if (request.isOnce && same) {
      throw new Problem(`There is already a project here: ${same}.`, "To add another, give it a different title.");
    }
    const rootOf = (id: string): Threads => new Threads(store, { id, title, systemContext, mode, folder });
    const threads = rootOf(freeId(wanted, (id) => existing.includes(id) || rootOf(id).isTaken(ROOT)));
    const now = isoTime(caller.clock());
    const text = renderThread(newThread(ROOT, { title, author, createdAt: now, updatedAt: now }));

    ensureIgnores(store);
    keepVersion(store, threads.project.id, ROOT, text, caller.clock());
    writeStored(store, threads.pathOf(ROOT), text);
    threads.notes.keepFolder();
    writeReadme(store);
    // Last, because the project exists from the moment that this file does.
    writeProject(store, threads.project);
    const project = threads.project.id;
    withRecords(records, caller, (workspace, session) => activate(workspace, session, ROOT), { project });
    if (local && store.repo) excludeLocally(store.repo, [`${store.dir}/`]);
    return project;
  });
  return joinLines(
    sanitizer.reply(`Created project ${id} (${mode}) in ${store.dir}, with thread main active.`),
    folder && `Conversations that start in ${folder} use it, and no others do.`,
    store.repo &&
      (local ? "It is kept out of git in this clone." : "Commit that folder, so the memory goes with the code."),
  );
}

export function listProjects(caller: Caller): string {
  const store = storeOf(caller);
  if (!store) return explain(hiddenStore(directoriesOf(caller)) ?? new NoProject());
  const ids = projectIds(store);
  const active = selectedProject(store, caller);
  const describe = (id: string): string => {
    try {
      const { title, mode, folder, damage } = readProject(store, id);
      return damage ? explain(damage) : `${excerpt(title, 200)} (${mode}${folder ? `, for ${excerpt(folder)}` : ""})`;
    } catch (error) {
      if (error instanceof Problem) return explain(error);
      throw error;
    }
  };
  return listWithin(ids.map((id) => `${id}: ${describe(id)}${id === active ? " ← active" : ""}`), MAX_REPLY - 50, "\n");
}

function selectedProject(store: Store, caller: Caller): string | undefined {
  try {
    return chooseProject(store, new Config(store), new Session(caller, readOnlyRecords(store)));
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** Returns the context of the thread that the project opens on. */
export function switchProject(caller: Caller, projectId: string): string {
  const store = requireStore(caller);
  const ids = projectIds(store);
  const project = idFrom(projectId);
  if (!ids.includes(project)) unknown("project", projectId, ids, "`project_list` shows them all.");
  return inStore(store, caller, (workspace, session) => {
    const thread = workspace.activeIn(session);
    activate(workspace, session, thread.id);
    return deliverWhole(workspace, session, { thread, budget: UNLIMITED, claimsHandoff: true }).text;
  }, { access: "write", project });
}
