import { MEMORY_FOR } from "../../model/audience.ts";
import { documentsOf } from "../../model/documents.ts";
import { ROOT } from "../../model/thread.ts";
import type { Store } from "../../store/locate.ts";
import { hasPersonalStore, PERSONAL_PROJECT, personalFolder, personalStore } from "../../store/personal/folder.ts";
import { findRepository, knownRepositories, type Marks } from "../../store/personal/repositories.ts";
import { projectPath, readProject } from "../../store/projects.ts";
import { Threads } from "../../store/threads.ts";
import { statOf } from "../../util/files.ts";
import { Damage, unlessDamaged } from "../../util/problem.ts";
import { type Content, contentOf, type Neighbour, orFault } from "./neighbour.ts";

export interface PersonalMemory {
  neighbours: Neighbour[];
  /** The folders that the user has included for themselves. */
  includes: string[];
}

/** The user's own memory for every project, and for the repository that has these marks. */
export function personalMemory({ here }: Store, marks: () => Marks): PersonalMemory {
  const dir = personalFolder();
  if (!dir) return { neighbours: [], includes: [] };
  const awaited = [`${dir}/projects/${PERSONAL_PROJECT}.json`];
  const without = (...faults: string[]): PersonalMemory => ({
    neighbours: [neighbour(MEMORY_FOR["me-everywhere"], awaited, () => ({ documents: [], faults }))],
    includes: [],
  });
  return orFault(() => {
    if (!hasPersonalStore()) return without();
    const store = personalStore();
    const project = readProject(store, PERSONAL_PROJECT);
    const known = unlessDamaged(() => knownRepositories(store)) ?? [];
    const repository = known.length ? findRepository(known, marks()) : undefined;
    const threads = new Threads(store, project);
    const gitConfig = known.length && here ? [`${here.commonDir}/config`] : [];
    const everywhere = neighbour(
      MEMORY_FOR["me-everywhere"],
      [...awaited, threads.pathOf(ROOT), ...gitConfig],
      () => contentIn(threads, ROOT, project.damage ?? ifMissing(projectPath(store, project.id))),
    );
    const ownOf = (id: string): Neighbour =>
      neighbour(MEMORY_FOR.me, [threads.pathOf(id)], () => contentIn(threads, id));
    return {
      neighbours: repository ? [everywhere, ownOf(repository.thread)] : [everywhere],
      includes: [...project.includes ?? [], ...repository?.includes ?? []],
    };
  }, without);
}

function neighbour(id: string, files: string[], read: () => Content): Neighbour {
  return {
    kind: "personal",
    id,
    name: "",
    files,
    read: () => orFault(read, (fault) => ({ documents: [], faults: [fault] })),
  };
}

function contentIn(threads: Threads, id: string, ofProject?: Damage): Content {
  const thread = threads.find(id);
  const damage = [ofProject, ifMissing(threads.pathOf(id)) ?? thread?.damage].filter((each) => each !== undefined);
  return contentOf(thread ? documentsOf(thread) : [], damage);
}

function ifMissing(path: string): Damage | undefined {
  return statOf(path) ? undefined : new Damage(path, 1, "is missing", "The next save there starts it afresh.");
}
