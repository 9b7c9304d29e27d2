import { withDetails } from "../../model/item.ts";
import { itemsOf, sectionOf } from "../../model/summary.ts";
import { addItems, mapItems, removeItems } from "../../model/summary_edits.ts";
import type { Caller } from "../../session/caller.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt } from "../../util/text.ts";
import { nearestOpen, soundThread } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { writing } from "../../workspace/writer.ts";
import { detailsNow } from "../revise/revision.ts";

/**
 * Saves a rule of the user's, word for word. The agent has seen none of this, so the rule is owed to it, and its own
 * work is as unsaved as it was.
 */
export async function remember(caller: Caller, rule: string): Promise<string> {
  if (!rule.trim()) throw new Problem("There is no rule to remember.", "Type it after the command.");
  const sanitizer = new Sanitizer();
  const text = (sanitizer.text(rule, "The rule")).trim();
  return await writing(caller, (writer, session) => {
    const { workspace } = writer;
    const thread = soundThread(workspace, session, nearestOpen(workspace, workspace.activeIn(session)).id);
    const entry = `- ${text.replace(/^[-*] /, "").replace(/\n(?=.)/g, "\n  ")}`;
    const written = mapItems(
      sectionOf("constraints", [entry]),
      (item) => withDetails(item, detailsNow(writer, thread)),
    );
    const { key } = itemsOf(written)[0]!;
    // Said again, a rule that was superseded holds again.
    const hasEnded = workspace.view(thread).hasEnded(key);
    const rest = removeItems(thread.summary, (item) => hasEnded && item.key === key);
    const wrote = writer.put({ ...thread, summary: addItems(rest, written) });
    const quote = `"${excerpt(text, 200)}"`;
    return sanitizer.reply(
      wrote ? `Remembered in ${thread.id}: ${quote}\n${wrote}` : `${thread.id} already has ${quote}`,
    );
  });
}
