// Which of the personal store's threads is for which repository. The list is in that store's project file.
import { originOf } from "../../git/origin.ts";
import { mainCheckoutOf } from "../../git/repo.ts";
import { conform } from "../../util/json.ts";
import { readStoredJson } from "../files.ts";
import type { Store } from "../locate.ts";
import { projectPath } from "../projects.ts";
import { PERSONAL_PROJECT } from "./folder.ts";

/** What a repository is known by. Empty where it has no such thing. */
export interface Marks {
  origin: string;
  /** Its main checkout, and the folder that it was cloned from. */
  folders: string[];
  /** The id of its project and the time that it was started, which every clone has. */
  project: string;
}

export interface KnownRepository extends Marks {
  thread: string;
  includes: string[];
}

const SHAPE: { repositories: KnownRepository[] } = {
  repositories: [{ thread: "", origin: "", folders: [""], project: "", includes: [""] }],
};

export function knownRepositories(personal: Store): KnownRepository[] {
  return conform(readStoredJson(personal, projectPath(personal, PERSONAL_PROJECT)), SHAPE).repositories;
}

export function marksOf({ here, checkout }: Store, project: string, createdAt: string): Marks {
  const { address = "", folder } = here ? originOf(here) : {};
  return {
    origin: address,
    folders: [(here && mainCheckoutOf(here)) ?? checkout, folder ?? []].flat(),
    project: createdAt && `${project} ${createdAt}`,
  };
}

export function findRepository<T extends Marks>(known: readonly T[], marks: Marks): T | undefined {
  const { origin, folders, project } = marks;
  const isSame = (other: Marks): boolean => {
    const signs = [project !== "" && other.project === project, other.folders.some((each) => folders.includes(each))];
    // One that was made from a template has the template's project, and an origin of its own.
    return origin && other.origin ? signs.every(Boolean) : signs.some(Boolean);
  };
  return known.find((other) => origin && other.origin === origin) ?? known.find(isSame);
}
