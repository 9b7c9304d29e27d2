import { basename, dirname, join } from "pathe";
import { variable } from "../util/environment.ts";
import { entriesOf, statOf, textOf } from "../util/files.ts";
import { canonical, isWithin, pathFrom, pathIn, upwardsFrom } from "../util/paths.ts";
import { bookmarkAtHead, usesJj } from "./jj.ts";
import { askReftable, type GitFolders, PLACEHOLDER_BRANCH } from "./reftable.ts";

/** A checkout, read from git's own files: starting git would cost more than all the rest of a hook. */
export interface Repo extends GitFolders {
  /** The branch that is being worked on. Absent on a detached HEAD that nothing explains. */
  branch?: string;
  /** Whether HEAD is at a commit instead of on that branch. */
  isDetached: boolean;
  /** Set during a rebase or a bisect, when the files are those of some other commit for a while. */
  midway?: "rebase" | "bisect";
}

export function findRepo(dir: string): Repo | undefined {
  for (const top of upwardsFrom(dir)) {
    const dotGit = pathIn(top, ".git");
    const info = statOf(dotGit);
    if (!info) continue;
    const repo = repoAt(
      top,
      info.isFile ? pointedAt(top, textOf(dotGit)?.replace(/^gitdir:/, "")) : dotGit,
      info.isFile,
    );
    if (repo) return repo;
  }
  return namedByVariable(dir);
}

/** The top of the main checkout, if `repo` is a linked worktree of one. */
export function mainCheckoutOf({ gitDir, commonDir }: Repo): string | undefined {
  return gitDir !== commonDir && basename(commonDir) === ".git" ? dirname(commonDir) : undefined;
}

/** The repository's other checkouts. */
export function otherCheckouts(repo: Repo): Repo[] {
  const linked = entriesOf(`${repo.commonDir}/worktrees`).flatMap(({ name }) => {
    const gitDir = join(repo.commonDir, "worktrees", name);
    const pointer = textOf(`${gitDir}/gitdir`);
    return pointer ? dirname(pointedAt(gitDir, pointer)) : [];
  });
  return [mainCheckoutOf(repo) ?? repo.top, ...linked].filter((top) => top !== repo.top)
    .flatMap((top) => findRepo(top) ?? []).filter(({ commonDir, top }) =>
      commonDir === repo.commonDir && top !== repo.top
    );
}

function repoAt(top: string, gitDir: string, mayBeLinked: boolean): Repo | undefined {
  const head = textOf(`${gitDir}/HEAD`);
  if (head === undefined) return undefined;
  const commonDir = mayBeLinked ? pointedAt(gitDir, textOf(`${gitDir}/commondir`)) : gitDir;
  const named = /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
  const folders = { top, gitDir, commonDir };
  const branch = named === PLACEHOLDER_BRANCH ? askReftable(folders, "branch", "--show-current")[0] : named;
  return { ...folders, isDetached: !branch, ...branch ? { branch } : whileDetached(folders) };
}

function whileDetached({ top, gitDir }: GitFolders): Pick<Repo, "branch" | "midway"> {
  const rebased = textOf(`${gitDir}/rebase-merge/head-name`) ?? textOf(`${gitDir}/rebase-apply/head-name`);
  if (rebased) return { midway: "rebase", branch: /^refs\/heads\/(.+)/.exec(rebased)?.[1] };
  const bisected = textOf(`${gitDir}/BISECT_START`)?.trim();
  if (bisected) return { midway: "bisect", branch: /^[0-9a-f]{40,}$/.test(bisected) ? undefined : bisected };
  if (usesJj(top)) return { branch: bookmarkAtHead(top) };
  return { branch: variable("GITHUB_HEAD_REF") ?? variable("CI_COMMIT_REF_NAME") };
}

/** A checkout with no `.git`, whose repository GIT_DIR names. */
function namedByVariable(dir: string): Repo | undefined {
  const given = variable("GIT_DIR");
  if (!given) return undefined;
  const gitDir = canonical(given);
  const configured = /^\s*worktree\s*=\s*(.+)$/m.exec(textOf(`${gitDir}/config`) ?? "")?.[1];
  const top = canonical(variable("GIT_WORK_TREE") ?? (configured ? pathFrom(gitDir, configured.trim()) : "."));
  return isWithin(top, dir) ? repoAt(top, gitDir, true) : undefined;
}

function pointedAt(base: string, pointer = ""): string {
  return canonical(pathFrom(base, pointer.trim()));
}
