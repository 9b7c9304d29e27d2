import { entriesOf, ifReachable } from "../../util/files.ts";
import { canonical } from "../../util/paths.ts";
import { Problem } from "../../util/problem.ts";
import type { Store } from "../locate.ts";
import { userFolder } from "../user_folder.ts";

/** Its root thread holds everywhere, and each repository has a thread under that. */
export const PERSONAL_PROJECT = "me";

/** Not `.threadmind`, so that no conversation in a folder below can take it for its project's. */
export function personalFolder(): string | undefined {
  const root = userFolder();
  return root && `${root}/memory`;
}

/** Whether anything has been saved there. A save that failed leaves only the lock and empty folders. */
export function hasPersonalStore(): boolean {
  const dir = personalFolder();
  const hasFiles = (name: string): boolean => Boolean(ifReachable(`${dir}/${name}`, entriesOf)?.length);
  return dir !== undefined && (hasFiles("projects") || hasFiles(`threads/${PERSONAL_PROJECT}`));
}

/** The user's own store, which may not exist yet. It is outside git even if the configuration folder is in a repository. */
export function personalStore(): Store {
  const folder = personalFolder();
  if (!folder) throw new Problem("There is no home folder to keep personal memory in.", "Set THREADMIND_HOME.");
  const dir = canonical(folder);
  return { root: dir, dir, isPersonal: true, checkout: dir, local: `${dir}/local` };
}
