import { forModel } from "../../language/framing.ts";
import { isInherited } from "../../markdown/sections.ts";
import { documentsOf } from "../../model/documents.ts";
import { resolve } from "../../model/resolve.ts";
import { factsOf, ROOT } from "../../model/thread.ts";
import { branchOfIncluded, headFileOf, includedStore, placesOfIncluded } from "../../store/included.ts";
import { type MemoryFolder, type Store, STORE_FOLDER } from "../../store/locate.ts";
import { projectIds, projectPath, readProject } from "../../store/projects.ts";
import { Threads } from "../../store/threads.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import { type Content, contentOf, type Neighbour, orFault } from "./neighbour.ts";

/** What holds in the `main` of the store in a folder, which is given from this store's root. */
export function includedNeighbour(from: MemoryFolder, folder: string): Neighbour {
  const places = placesOfIncluded(from, folder);
  const awaited = places.map((place) => `${place}/${STORE_FOLDER}/projects`);
  const named = { kind: "included", id: `included from ${forModel(excerpt(folder, 120))}`, name: folder } as const;
  const faulty = (fault: string): Content => ({ documents: [], faults: [fault] });
  return orFault(() => {
    const store = includedStore(places);
    const projects = store ? projectsOf(store) : [];
    if (!store || !projects.length) throw new Problem("There is no ThreadMind project in that folder.");
    const files = [...awaited, headFileOf(store), ...projects.flatMap(filesOf)];
    return { ...named, files, read: () => orFault(() => contentIn(store, projects), faulty) };
  }, (fault) => ({ ...named, files: awaited, read: () => faulty(fault) }));
}

/** A project for one of its subfolders is nobody else's concern. */
function projectsOf(store: Store): Threads[] {
  return projectIds(store).map((id) => new Threads(store, readProject(store, id))).filter(({ project }) =>
    !project.folder
  );
}

function filesOf(threads: Threads): string[] {
  const { store, project, dir, notes } = threads;
  const own = [...threads.ids().map((id) => threads.pathOf(id)), ...notes.files().map(({ path }) => path)];
  return [projectPath(store, project.id), dir, notes.dir, ...own];
}

/** A branch's thread is in another branch's files only if it has landed there. */
function contentIn(store: Store, projects: readonly Threads[]): Content {
  const checkedOut = branchOfIncluded(store);
  const documents = projects.flatMap((threads) => {
    const all = threads.ids().flatMap((id) => threads.find(id) ?? []).map((thread) => {
      const { branch, status, mergedInto } = thread;
      const hasLanded = Boolean(branch && branch !== checkedOut && status !== "abandoned" && !mergedInto);
      return { facts: { ...factsOf(thread), hasLanded }, documents: documentsOf(thread) };
    });
    const { items, thread: main } = resolve([{ kind: "project", name: "", threads: all }], ROOT, "");
    // What has expired or been superseded is for the view to find, day by day.
    return items.filter(({ home, state }) => home === main && (state === "holds" || state === "superseded"))
      .map(({ document }) => document).filter(({ section, details }) => isInherited(section) && !details.threadOnly);
  });
  return contentOf(documents, projects.flatMap(({ damage }) => [...damage.values()]));
}
