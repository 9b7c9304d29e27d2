// One repository's text could ask an agent for an item that holds in all the others, so the user must see each such save.
import { shortId } from "../../model/ids.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
import type { Session } from "../../session/session.ts";
import { leaveNotice } from "../../store/personal/notices.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import type { CheckedRequest } from "./request.ts";

export function checkMaySaveEverywhere(
  { caller, state, isAttended }: Session,
  request: Pick<CheckedRequest, "for">,
): void {
  if (request.for !== "me-everywhere" || !caller.session) return;
  const isUnattended = state.attended ? !isAttended : caller.attendance?.isAttended === false;
  const isSubagent = caller.subagent || caller.host.transcript?.isDelegating?.(state.transcript, state.id);
  if (!isSubagent && !isUnattended) return;
  throw new Problem(
    `${isSubagent ? "A subagent" : "A run that no one attends"} can't save for me-everywhere, so nothing was saved.`,
    'Use "me", or leave that item to the user.',
  );
}

/** A terminal shows the reply itself. */
export function showSaveEverywhere({ caller, now }: Session, before: Summary, after: Summary): void {
  const added = itemsOf(itemsNotIn(after, before));
  if (!caller.session || !added.length) return;
  const lines = added.map(({ key, wording }) =>
    `ThreadMind: saved for you in every project: "${excerpt(wording, 600)}". ` +
    `To undo: ${caller.isHooked ? "tm:undo" : `threadmind retract ${shortId(key)}`}`
  );
  leaveNotice({ text: lines.join("\n"), at: now, session: caller.isHooked ? caller.session : "" });
}
