// Work that was committed, and whose branch was then merged or left, is finished. It isn't handed on.
import { type CommitState, commitStateOf } from "../../git/commit_state.ts";
import { commitsOf, featureBranchOf, isTrunk, namesOfBranch, trunkCommits } from "../../git/refs.ts";
import { git } from "../../git/run.ts";
import { type Conversation, readConversation } from "../conversation.ts";
import type { Session } from "../session.ts";
import { workOn } from "../unsaved.ts";
import { freshWork, type Work } from "../work.ts";
import { markReceived, readListings } from "./listings.ts";

/** They must fit in a command line. */
const MOST_FILES = 200;

/** For a conversation that has come from another branch, and would bring its work along. */
export function leaveBranch(session: Session, formerBranch: string): void {
  const { draft: state, store, records } = session;
  const repo = store.here;
  if (!repo?.branch || !records.isWritable || namesOfBranch(repo).includes(formerBranch)) return;
  if (state.finished.branch === repo.branch) return takeUpAgain(state);
  const received = readListings(store).filter(({ holder, isDismissed }) => holder === state.id && !isDismissed)
    .flatMap(({ writer, thread }) => {
      const other = readConversation(store, writer);
      return (other && workOn(other, thread)) ?? [];
    });
  // What only the new branch has was committed there, and is still in hand. A branch is deleted once it is merged.
  const [formerTip] = commitsOf(repo, [`refs/heads/${formerBranch}`]);
  const elsewhere = formerTip ? [`--exclude=${repo.branch}`, "--branches"] : undefined;
  const at = commitStateIn(session, [state.work, ...received], elsewhere)?.completedAt;
  if (!at) return;
  // Coming back to the trunk says nothing of what was done on it before.
  const branch = isTrunk(repo, formerBranch) ? "" : formerBranch;
  state.finished = { at: Math.min(at, session.now), branch, work: state.work };
  state.work = freshWork(state.work.thread, session.now);
  markReceived(records, state.id, { isDismissed: true });
}

/** Back on the branch, the work there was only interrupted. */
function takeUpAgain(state: Conversation): void {
  const { work, finished: { work: earlier } } = state;
  state.work = {
    ...work,
    tokens: earlier.tokens + work.tokens,
    edited: [...new Set([...earlier.edited, ...work.edited])],
    periods: earlier.periods,
    at: Math.max(earlier.at, work.at),
  };
  state.finished = { at: 0, branch: "", work: freshWork("", 0) };
}

/** Whether the trunk has all of the branch that is being worked on. */
export function isMerged({ store: { here } }: Session): boolean {
  if (!here || !featureBranchOf(here)) return false;
  return git(here.top, "rev-list", "-1", "HEAD", "--not", ...trunkCommits(here), "--") === "";
}

export function commitStateIn(
  { store: { here } }: Session,
  works: readonly Work[],
  revisions?: readonly string[],
): CommitState | undefined {
  const editing = works.filter(({ edited }) => edited.length);
  const files = [...new Set(editing.flatMap(({ edited }) => edited))].slice(-MOST_FILES);
  const since = Math.min(...editing.map(({ periods }) => periods[0]?.from ?? 0));
  return here && files.length ? commitStateOf(here, files, since, revisions) : undefined;
}
