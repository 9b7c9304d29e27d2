import { basename, dirname, join, relative } from "pathe";
import { sparselyHidden } from "../git/refusal.ts";
import { findRepo, mainCheckoutOf, type Repo } from "../git/repo.ts";
import { superprojectOf } from "../git/submodule.ts";
import { variable } from "../util/environment.ts";
import { statOf } from "../util/files.ts";
import { canonical, isWithin, pathIn, upwardsFrom } from "../util/paths.ts";
import { Problem } from "../util/problem.ts";
import { shellWord } from "../util/text.ts";

export const STORE_FOLDER = ".threadmind";

/** Where a memory's files are. */
export interface MemoryFolder {
  /** The folder that has `.threadmind/` in it. */
  root: string;
  /** `.threadmind/` itself, links followed. */
  dir: string;
  /** The checkout that holds these files. */
  repo?: Repo;
  /** It is the user's own, and no repository's. */
  isPersonal?: boolean;
}

/** Where the conversation works. */
export interface Checkout {
  /** Its top folder, from which items' paths start. */
  checkout: string;
  /** The memory's own checkout, or a worktree that has no memory of its own. */
  here?: Repo;
}

/** Where the private records are, which are never in git. All the worktrees of a repository share them. */
export interface PrivateFolder {
  local: string;
}

export type Store = MemoryFolder & Checkout & PrivateFolder;

/** The store for the first of these directories that has one. A submodule with none has its superproject's. */
export function findStore(dirs: readonly string[], { inSuperproject = true } = {}): Store | undefined {
  const fixed = fixedRoot();
  if (fixed) return hasStore(fixed) ? storeAt(fixed, dirs[0]) : undefined;
  for (const dir of new Set(dirs)) {
    const start = canonical(dir);
    const here = findRepo(start);
    const main = here && mainCheckoutOf(here);
    const root = nearest(start, here?.top) ?? (main && nearest(join(main, relative(here.top, start)), main));
    if (root) return describe(root, here && isWithin(here.top, root) ? here : findRepo(root), here);
    const outer = inSuperproject && here && superprojectOf(here) && findStore([dirname(here.top)]);
    if (outer) return outer;
  }
  return undefined;
}

/** Says so, with the cure, if git has a store for one of these directories that a sparse checkout leaves out. */
export function hiddenStore(dirs: readonly string[]): Problem | undefined {
  for (const dir of new Set(dirs.map(canonical))) {
    const repo = findRepo(dir);
    const folder = repo && sparselyHidden(repo, dir, STORE_FOLDER);
    if (!folder) continue;
    return new Problem(
      "This repository has a ThreadMind memory, but the sparse checkout leaves it out.",
      `At its top, run: git sparse-checkout add ${shellWord(folder)}`,
    );
  }
  return undefined;
}

/** The store that a new project made in `dir` belongs in, which may not exist yet. */
export function storeFor(dir: string): Store {
  const start = canonical(dir);
  return findStore([start], { inSuperproject: false }) ?? storeAt(fixedRoot() ?? findRepo(start)?.top ?? start, start);
}

/** A path as messages give it: from the store's root, unless the conversation is working somewhere else. */
export function shownPath(store: Store, path: string): string {
  const isAtHand = !store.isPersonal && store.here?.top === store.repo?.top;
  return isAtHand && isWithin(store.root, path) ? path.slice(store.root.length + 1) : path;
}

function fixedRoot(): string | undefined {
  const given = variable("THREADMIND_ROOT");
  const root = given && canonical(given);
  return root && basename(root) === STORE_FOLDER ? dirname(root) : root;
}

function hasStore(dir: string): boolean {
  return statOf(pathIn(dir, STORE_FOLDER))?.isDirectory ?? false;
}

function nearest(start: string, top?: string): string | undefined {
  for (const dir of upwardsFrom(start)) {
    if (hasStore(dir)) return dir;
    if (dir === top) break;
  }
  return undefined;
}

export function storeAt(root: string, workingDir = root): Store {
  const repo = findRepo(root);
  return describe(root, repo, findRepo(canonical(workingDir)) ?? repo);
}

function describe(root: string, repo?: Repo, here?: Repo): Store {
  const dir = canonical(pathIn(root, STORE_FOLDER));
  if (!isWithin(repo?.top ?? root, dir) || (repo && isWithin(pathIn(repo.top, ".git"), dir))) {
    throw new Problem(
      `${join(root, STORE_FOLDER)} is a link that leads outside the repository.`,
      "To keep the memory somewhere else, remove the link and set THREADMIND_ROOT.",
    );
  }
  const local = repo ? pathIn(repo.commonDir, "threadmind") : pathIn(dir, "local");
  if (!repo && canonical(local) !== local) throw new Problem(`${local} is a link.`, "Remove it.");
  return { root, dir, repo, checkout: here?.top ?? root, here, local };
}
