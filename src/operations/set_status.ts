import { lastingItems } from "../memory/saving.ts";
import { sectionOf } from "../memory/summary.ts";
import { addItems } from "../memory/summary_edits.ts";
import { closingDecision, ROOT, type Status } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { Problem } from "../util/problem.ts";
import { joinLines, oneLine } from "../util/text.ts";
import { soundThread } from "../workspace/lookup.ts";
import { Intake } from "../workspace/sanitize.ts";
import { writing } from "../workspace/writer.ts";
import { noteOwnChange } from "./save.ts";

export async function setStatus(caller: Caller, status: Status, threadId?: string, reason = ""): Promise<string> {
  const intake = new Intake();
  const why = oneLine(await intake.text(reason, "The reason"));
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, threadId);
    if (thread.id === ROOT && status !== "active") throw new Problem("main is the root and can't be closed.");
    const summary = addItems(
      thread.summary,
      why ? [sectionOf("decisions", [`- ${closingDecision(status, why)}`])] : [],
    );
    const mergedInto = status === "active" ? undefined : thread.mergedInto;
    const wrote = writer.put({ ...thread, status, summary, mergedInto });
    if (!wrote) return `${thread.id} is already ${status}.`;
    noteOwnChange(workspace, session, thread, summary);
    const canMerge = status === "done" && !mergedInto && lastingItems(thread.summary).length > 0;
    return joinLines(
      `Marked ${thread.id} ${status}.`,
      wrote,
      canMerge && `Its decisions and constraints reach ${thread.parentId} only if it is merged.`,
    );
  }).then((reply) => intake.reply(reply));
}
