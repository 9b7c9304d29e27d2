import { wordingIn } from "../../model/document.ts";
import { itemsMatching, mayBeId } from "../../model/naming.ts";
import { removeItems } from "../../model/summary_edits.ts";
import { isRetractable } from "../../model/team.ts";
import { isLive, type View, type ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { hasPersonalStore } from "../../store/personal/folder.ts";
import { masked } from "../../store/secrets.ts";
import { distinctBy } from "../../util/lists.ts";
import { Problem } from "../../util/problem.ts";
import { excerpt, joinLines, listWithin, oneLine } from "../../util/text.ts";
import { quotable } from "../revise/revision.ts";
import { isNamed } from "../save/named_items.ts";
import { stopSharing } from "../save/shared_rules.ts";
import { commandFor, correcting, type Correction, quoted } from "./correcting.ts";

/** It is meant for the last save, and its letters may be in any one item. */
const PRONOUN = /^(?:it|them|all|everything|th(?:is|at|ese|ose))(?: one)?[.!]*$/i;
const HALF_A_MATCH = 45;

/** Withdraws the one item that has this id or these words. */
export function retract(caller: Caller, name: string): Promise<string> {
  if (!name.trim()) throw new Problem("There is nothing to retract.", "Type an item's id, or some of its words.");
  if (PRONOUN.test(name.trim())) {
    throw new Problem(
      `"${excerpt(name, 40)}" could be any item. Nothing was changed.`,
      `Type its id or some of its words. ${commandFor(caller, "undo")} takes back the last save.`,
    );
  }
  return correcting(caller, (correction) => {
    const item = theItemNamed(caller, correction.view, name);
    const remark = takeOut(correction, item);
    correction.allowUndo();
    return joinLines(
      `Retracted ${quoted(quotable(item))}`,
      ...correction.revivals(),
      remark || `${commandFor(caller, "undo")} puts it back.`,
    );
  }, { needsProject: !hasPersonalStore() });
}

/** What holds here hides what holds elsewhere. Only an id names one that has ended. */
export function theItemNamed(caller: Caller, view: View, name: string): ViewItem {
  const matches = itemsMatching(view, [view.holding, view.items.filter(isLive)], masked(name), { inAnyOrder: true });
  const found = distinctBy(matches, ({ document }) => document.key);
  if (found.length === 1) return view.find(found[0]!.document.key)!;
  if (!found.length) {
    const what = mayBeId(name) ? "the id" : "the words";
    const hint = caller.session ? "tm:why lists what this conversation has." : "`threadmind items` lists them.";
    throw new Problem(`No item has ${what} "${excerpt(masked(name), 40)}". Nothing was changed.`, hint);
  }
  const lines = found.map(({ document }) => `  ${document.id} ${showingMatch(wordingIn(document), masked(name))}`);
  throw new Problem(
    `${found.length} items match. Nothing was changed. Give one's id:\n${listWithin(lines, 1_200, "\n")}`,
  );
}

/** How an item begins and, if the words come only later, where they do. */
function showingMatch(wording: string, name: string): string {
  const words = oneLine(name).toLowerCase();
  const places = [words, ...words.split(" ")].map((each) => wording.toLowerCase().indexOf(each));
  const at = places.find((place) => place >= 0) ?? 0;
  if (at + words.length < 2 * HALF_A_MATCH) return excerpt(wording, 2 * HALF_A_MATCH);
  const from = wording.lastIndexOf(" ", at - 10) + 1;
  return `${excerpt(wording, HALF_A_MATCH)} ${excerpt(wording.slice(from), HALF_A_MATCH)}`;
}

/** Takes an item out of every thread that makes it hold here. Says why not, if that can't be undone. */
export function takeOut(correction: Correction, item: ViewItem): string {
  const { view, personal: { beside: { workspace, author } } } = correction;
  const isSame = (other: ViewItem): boolean =>
    other === item || other.isCopy === true || (item.state === "holds" && other.state === "holds");
  const copies = view.withKey(item.document.key).filter(isSame).filter((each) =>
    each === item || each.origin !== "included"
  );
  const barred = copies.find((each) => !isRetractable(workspace.project.mode, each, author));
  if (barred) throw refusal(barred);
  const { shared = [], stored = [] } = Object.groupBy(
    copies,
    ({ origin }) => origin === "branch" ? "shared" : "stored",
  );
  for (const [id, named] of Map.groupBy(stored, ({ thread }) => thread.id)) {
    correction.change(
      id,
      (thread) => ({ ...thread, summary: removeItems(thread.summary, (each) => isNamed(each, named)) }),
    );
  }
  return shared.length ? `${stopSharing(workspace, shared)}.` : "";
}

function refusal({ source, thread }: ViewItem): Problem {
  return source.kind === "included"
    ? new Problem(`That is ${thread.id}, which is read-only here. Nothing was changed.`, "Retract it there.")
    : new Problem(
      `That is in ${excerpt(thread.author)}'s thread ${thread.id}, which hasn't landed. Nothing was changed.`,
      "Ask them, or have the agent supersede it.",
    );
}
