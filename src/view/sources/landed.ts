import { arrivalsSince, isAncestor } from "../../git/history.ts";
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
): { landed: Set<string>; hasGitFailed: boolean } {
  const { repo } = threads.store;
  const own = namesOfBranch(repo);
  const linked = all.filter(({ branch, status, mergedInto }) =>
    branch && !own.includes(branch) && status !== "abandoned" && !mergedInto
  );
  const idsOf = (some: readonly ThreadFacts[]): Set<string> => new Set(some.map(({ id }) => id));
  if (!repo || !linked.length) return { landed: new Set(), hasGitFailed: false };

  const trunk = trunkCommits(repo);
  // A clone that has only one branch can go only by that.
  const commits = trunk.length ? trunk : [headCommit(repo)].filter((commit) => commit !== undefined);
  const names = cached(
    records,
    `trunk-${digest(threads.dir)}`,
    commits.join(),
    () => namesIn(repo, commits, threads.dir),
  );
  if (!names) return { landed: idsOf(isOnTrunk(repo) ? linked : []), hasGitFailed: true };

  const committed = new Set(names);
  const { onTrunk = [], rest = [] } = Object.groupBy(
    linked,
    ({ id }) => committed.has(fileNameOf(id)) ? "onTrunk" : "rest",
  );
  const here = rest.length && trunk.length && !isOnTrunk(repo)
    ? mergedHere(records, repo, threads.dir, rest, trunk)
    : [];
  return { landed: idsOf([...onTrunk, ...here]), hasGitFailed: false };
}

function namesIn(repo: Repo, commits: readonly string[], dir: string): string[] | undefined {
  const listings = commits.map((commit) => filesInCommit(repo, commit, dir));
  if (listings.includes(undefined)) return undefined;
  return [...new Set(listings.flatMap((files) => [...files!].map((file) => file.slice(dir.length + 1))))];
}

/** A branch that was only started from another has that one's thread too, in a commit that both have. */
function mergedHere(
  records: Records,
  repo: Repo,
  dir: string,
  candidates: readonly ThreadFacts[],
  trunk: readonly string[],
): ThreadFacts[] {
  const arrivals = arrivalsSince(repo, dir, trunk);
  const arrived = candidates.filter(({ id }) => arrivals.has(fileNameOf(id)));
  const names = arrived.length ? localBranchNames(repo) : undefined;
  const questions = arrived.map(({ id, branch }) => {
    const tips = commitsOf(repo, [`refs/heads/${names?.get(branch!) ?? branch}`, `refs/remotes/origin/${branch}`]);
    return tips.filter((tip) => tip !== undefined).map((tip) => `${arrivals.get(fileNameOf(id))} ${tip}`);
  });
  const isShared = cachedAnswers(
    records,
    "ancestry",
    "",
    questions.flat(),
    (unanswered) =>
      unanswered.map((question) => [question, isAncestor(repo, ...question.split(" ") as [string, string])]),
  );
  return arrived.filter((_, i) => !questions[i]!.some((question) => isShared.get(question)));
}

function fileNameOf(id: string): string {
  return `${fileStem(id)}.md`;
}
