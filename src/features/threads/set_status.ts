import { carriedFrom, reasonFor } from "../../model/carrying.ts";
import { itemsOf } from "../../model/summary.ts";
import { addItems, countItems, removeItems } from "../../model/summary_edits.ts";
import { ROOT, type Status } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { Problem } from "../../util/problem.ts";
import { joinLines, oneLine } from "../../util/text.ts";
import { soundThread } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { writing } from "../../workspace/writer.ts";
import { detailsNow, noteOwnChange } from "../revise/revision.ts";

export async function setStatus(caller: Caller, status: Status, threadId?: string, reason = ""): Promise<string> {
  const sanitizer = new Sanitizer();
  const why = oneLine(sanitizer.text(reason, "The reason"));
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, threadId);
    if (thread.id === ROOT && status !== "active") throw new Problem("main is the root and can't be closed.");
    const written = why ? reasonFor(status, why, detailsNow(writer, thread)) : [];
    // The same words may stand there already without being a reason, or as one that is out of date.
    const isStanding = itemsOf(written)[0]?.key === itemsOf(thread.summary, "decisions").at(-1)?.key &&
      status === thread.status;
    const rest = removeItems(thread.summary, ({ key }) => key === itemsOf(written)[0]?.key);
    const summary = isStanding ? thread.summary : addItems(rest, written);
    const mergedInto = status === "active" ? undefined : thread.mergedInto;
    const wrote = writer.put({ ...thread, status, summary, mergedInto });
    if (!wrote) return `${thread.id} is already ${status}.`;
    noteOwnChange(workspace, session, thread, summary, written);
    const canMerge = status === "done" && !mergedInto && countItems(carriedFrom(thread, [])) > 0;
    return joinLines(
      `Marked ${thread.id} ${status}.`,
      wrote,
      canMerge && `Its decisions, constraints and dead ends reach ${thread.parentId} only if it is merged.`,
    );
  }).then((reply) => sanitizer.reply(reply));
}
