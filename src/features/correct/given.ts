import { kindOf } from "../../markdown/sections.ts";
import { labelled, shownPathOfItem } from "../../model/document.ts";
import { isRetractable } from "../../model/team.ts";
import { labelOfThread, markOf, type View, type ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import type { Cause } from "../../session/delivery_log.ts";
import { recentJournal } from "../../session/journal/words.ts";
import type { Session } from "../../session/session.ts";
import { excerpt, joinLines, listWithin, plural } from "../../util/text.ts";
import { inMemory } from "../../workspace/open.ts";
import { authorIn } from "../../workspace/writer.ts";
import { theItemNamed } from "./retract.ts";

/** A terminal of 80 columns, less Claude Code's margin and the plugin's name, which it puts before each line. */
const WIDTH = 57;
const MOST_OF_A_CAUSE = 25;

/** What a conversation's agent has been given and still takes to hold, by what brought it. */
export function listGiven(caller: Caller): string {
  return inMemory(caller, (workspace, session) => {
    const view = workspace.view(workspace.activeIn(session));
    const describe = describerOf(session);
    const given = givenIn(view, session);
    const groups = [...Map.groupBy(given, ({ cause }) => describe(cause))].map(([heading, group]) => {
      const lines = group.slice(0, MOST_OF_A_CAUSE).map(({ item: { document } }) =>
        excerpt(`${document.id} ${labelled(document)}`, WIDTH - 2)
      );
      const rest = group.length - lines.length;
      return [`${heading}:`, ...lines, ...rest ? [`and ${plural(rest, "more item")}`] : []].join("\n  ");
    });
    if (!groups.length) return "This conversation has been given no items.";
    return joinLines(...groups, "tm:why <id> shows one whole. tm:retract <id> retracts it.");
  });
}

/** One item whole, with its date, its author and what brought it. */
export async function describeItem(caller: Caller, name: string): Promise<{ text: string; isRetractable: boolean }> {
  const author = await authorIn(caller);
  return inMemory(caller, (workspace, session) => {
    const item = theItemNamed(caller, workspace.view(workspace.activeIn(session)), name);
    const { id, key, details } = item.document;
    const cause = session.delivered.causes().get(key);
    const kind = kindOf(item.document.section);
    const facts = [id, kind, details.at?.slice(0, 10), details.author, labelOfThread(item.thread.id), markOf(item)];
    const text = joinLines(
      facts.filter(Boolean).join(" · "),
      [...item.document.topics ?? [], item.document.text.replace(/^- /, "")].join(" › "),
      details.paths?.length && `About ${listWithin(details.paths.map(shownPathOfItem), 300)}`,
      cause ? describerOf(session)(cause) : "Not given to this conversation",
    );
    return { text, isRetractable: isRetractable(workspace.project.mode, item, author) };
  });
}

function givenIn(view: View, { delivered }: Session): { item: ViewItem; cause: Cause }[] {
  return [...delivered.causes()].flatMap(([key, cause]) => {
    const item = view.find(key);
    return item && !view.hasEnded(key) ? [{ item, cause }] : [];
  });
}

/** The record of what was given has none of the user's words. The journal may, under the same time. */
function describerOf(session: Session): (cause: Cause) => string {
  const journal = recentJournal(session).entriesIn(session.state.id, { kinds: ["prompt", "command"] });
  return ({ by, at }) => {
    const said = journal.find((entry) => entry.at === at);
    if (said && by !== "save" && by !== "") {
      return `For ${said.kind === "prompt" ? "your prompt" : "the command"} "${excerpt(said.text, WIDTH - 20)}"`;
    }
    if (by === "save") return "Saved in this conversation";
    return by === "prompt"
      ? "For a prompt of yours"
      : by
      ? `For ${by.replace(/^this /, "a ")}`
      : "Loaded with the thread";
  };
}
