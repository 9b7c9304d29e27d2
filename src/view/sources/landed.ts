import { arrivalsSince, isReachedFrom, movesOf } from "../../git/history.ts";
import { commitsOf, headCommit, isOnTrunk, localBranchNames, namesOfBranch, trunkCommits } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { filesInCommit } from "../../git/tracking.ts";
import { fileStem } from "../../model/ids.ts";
import type { ThreadFacts } from "../../model/thread.ts";
import { cached, cachedAnswers } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
import type { Threads } from "../../store/threads.ts";
import { digest } from "../../util/text.ts";

/**
 * The threads that have landed: they are linked to another branch, and that was merged into the trunk or into the branch
 * that is checked out. Nothing is written when one lands, so a revert takes it back.
 */
export function landedAmong(
  records: Records,
  threads: Threads,
  all: readonly ThreadFacts[],
): { landed: Set<string>; isGuess: boolean } {
  const { repo } = threads.store;
  const own = namesOfBranch(repo);
  const linked = all.filter(({ branch, status, mergedInto }) =>
    branch && !own.includes(branch) && status !== "abandoned" && !mergedInto
  );
  const idsOf = (some: readonly ThreadFacts[]): Set<string> => new Set(some.map(({ id }) => id));
  if (!repo || !linked.length) return { landed: new Set(), isGuess: false };

  const trunk = trunkCommits(repo);
  // A clone that has only one branch can go only by that.
  const commits = trunk.length ? trunk : [headCommit(repo)].filter((commit) => commit !== undefined);
  const names = cached(
    records,
    `trunk-${digest(threads.dir)}`,
    commits.join(),
    () => namesIn(repo, commits, threads.dir),
  );
  if (!names) return { landed: idsOf(isOnTrunk(repo) ? linked : []), isGuess: true };

  const committed = new Set(names);
  const { onTrunk = [], rest = [] } = Object.groupBy(
    linked,
    ({ id }) => committed.has(fileNameOf(id)) ? "onTrunk" : "rest",
  );
  const here = rest.length && trunk.length && !isOnTrunk(repo)
    ? mergedHere(records, repo, threads.dir, rest, trunk)
    : [];
  return { landed: idsOf([...onTrunk, ...here]), isGuess: false };
}

function namesIn(repo: Repo, commits: readonly string[], dir: string): string[] | undefined {
  const listings = commits.map((commit) => filesInCommit(repo, commit, dir));
  if (listings.includes(undefined)) return undefined;
  return [...new Set(listings.flatMap((files) => [...files!].map((file) => file.slice(dir.length + 1))))];
}

/**
 * A branch that was only started from another has that one's thread too, in a commit that the other has or once had. A
 * fast-forward looks the same, except in this clone's log.
 */
function mergedHere(
  records: Records,
  repo: Repo,
  dir: string,
  candidates: readonly ThreadFacts[],
  trunk: readonly string[],
): ThreadFacts[] {
  const arrivals = arrivalsSince(repo, dir, trunk);
  const arrived = candidates.filter(({ id }) => arrivals.has(fileNameOf(id)));
  if (!arrived.length) return [];
  const names = localBranchNames(repo);
  const actions = repo.branch ? movesOf(repo, repo.branch).map(({ action }) => action) : [];

  return arrived.filter(({ id, branch = "" }) => {
    const { commit, isMerge } = arrivals.get(fileNameOf(id))!;
    const name = names?.get(branch) ?? branch;
    if (isMerge || [name, `origin/${branch}`].some((each) => actions.includes(`merge ${each}: Fast-forward`))) {
      return true;
    }
    const tips = commitsOf(repo, [`refs/heads/${name}`, `refs/remotes/origin/${branch}`]).filter((tip) =>
      tip !== undefined
    );
    if (!tips.length) return true;
    const question = [commit, ...tips].join(" ");
    const hadIt = (): [
      string,
      boolean,
    ][] => [[question, isReachedFrom(repo, commit, [...tips, ...movesOf(repo, name).map((move) => move.commit)])]];
    return !cachedAnswers(records, "ancestry", "", [question], hadIt).get(question);
  });
}
function fileNameOf(id: string): string {
  return `${fileStem(id)}.md`;
}
