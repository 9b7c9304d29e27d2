// Finds the stores that a project includes. A pull request can name any folder, so nothing is read there but a store and
// the name of its branch, nothing is written, and git is never run.
import { join, relative } from "pathe";
import { mainCheckoutOf } from "../git/repo.ts";
import { ifReachable, textOf } from "../util/files.ts";
import { canonical, isOnOtherShare, isWithin, pathFrom } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { type MemoryFolder, type Store, STORE_FOLDER } from "./locate.ts";

/** Where an included folder may be. A sibling of the main checkout is none of its worktrees'. */
export function placesOfIncluded({ root, repo }: MemoryFolder, folder: string): string[] {
  const main = repo && mainCheckoutOf(repo);
  const bases = main ? [root, join(main, relative(repo.top, root))] : [root];
  const places = bases.map((base) => pathFrom(base, folder.replaceAll("\\", "/")).replace(/\/\.threadmind$/, ""));
  return [...new Set(places)].filter((place) => !isOnOtherShare(root, place));
}

/** The store in the first of these folders that has one, for reading. */
export function includedStore(places: readonly string[]): Store | undefined {
  const place = places.find((each) => ifReachable(`${each}/${STORE_FOLDER}`, Deno.statSync)?.isDirectory);
  if (!place) return undefined;
  const [root, dir] = [canonical(place), canonical(`${place}/${STORE_FOLDER}`)];
  if (!isWithin(root, dir)) throw new Problem(`Its ${STORE_FOLDER} is a link that leads elsewhere.`);
  return { root, dir, checkout: root, local: `${dir}/local` };
}

export function headFileOf({ root }: Store): string {
  return `${root}/.git/HEAD`;
}

/** The branch that a sibling clone has checked out. A submodule or a package has none. */
export function branchOfIncluded(store: Store): string | undefined {
  const isPlain = ifReachable(headFileOf(store), Deno.lstatSync)?.isFile;
  return isPlain ? /^ref: refs\/heads\/(.+)/.exec(textOf(headFileOf(store)) ?? "")?.[1] : undefined;
}
