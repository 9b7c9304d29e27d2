import { rulesAmong } from "../../checks/rules.ts";
import type { Check } from "../../model/check.ts";
import { kindOf, KINDS } from "../../markdown/sections.ts";
import { type Audience, audienceOfMemory } from "../../model/audience.ts";
import { labelled, shownPathOfItem, wordingIn } from "../../model/document.ts";
import { timeOf } from "../../model/supersession.ts";
import { isLive, markOf, type State, STATES, type ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { distinctBy } from "../../util/lists.ts";
import { compare } from "../../util/text.ts";
import { inMemory } from "../../workspace/open.ts";
import { retractedItems } from "./retracted.ts";

/** An item as `threadmind items --json` gives it. */
export interface ListedItem {
  id: string;
  kind: string;
  text: string;
  state: State;
  for: Audience;
  origin: ViewItem["origin"];
  /** The thread or the other memory that stores it, and the one that it was first saved in. */
  thread: string;
  savedIn: string;
  /** For an item that this checkout doesn't have yet, the branch that does. */
  branch: string | null;
  author: string | null;
  at: string | null;
  paths: readonly string[];
  findBy: string | null;
  until: string | null;
  /** Null too if it is damaged. */
  check: Check | null;
  replacedBy: string | null;
  /** What must be said of it wherever it is shown. */
  mark: string | null;
}

const ORDER = Object.keys(KINDS);

/** What holds in the active thread or, with `all`, every item that the threads and the local history have. */
export function listItems(caller: Caller, { all = false } = {}): ListedItem[] {
  return inMemory(caller, (workspace, session) => {
    const view = workspace.view(workspace.activeIn(session));
    const items = all ? [...view.items, ...retractedItems(workspace, view).map(({ item }) => item)] : view.holding;
    // Two threads of a chain may say the same.
    const nameOf = ({ document, state, thread }: ViewItem): string =>
      document.key + (state === "holds" ? "" : thread.id);
    return inListedOrder(distinctBy(items, nameOf)).map(listed);
  });
}

/** The items that hold as the active thread's own or have landed in it, and any other that the conversation has. */
export function activeItems(caller: Caller): { id: string; section: string; wording: string; isDelivered: boolean }[] {
  return inMemory(caller, (workspace, session) => {
    const view = workspace.view(workspace.activeIn(session));
    const isListed = (item: ViewItem): boolean =>
      (item.state === "holds" && item.home === view.thread) ||
      (isLive(item) && session.delivered.has(item.document.key));
    return inListedOrder(view.items.filter(isListed)).map(({ document }) => ({
      id: document.id,
      section: document.section,
      wording: wordingIn(document),
      isDelivered: session.delivered.has(document.key),
    }));
  });
}

/** By state and section, and the newest first. */
function inListedOrder(items: readonly ViewItem[]): ViewItem[] {
  const rank = ({ document: { section } }: ViewItem): number =>
    ORDER.includes(section) ? ORDER.indexOf(section) : ORDER.length;
  return items.toReversed().sort((a, b) =>
    STATES.indexOf(a.state) - STATES.indexOf(b.state) || rank(a) - rank(b) || compare(timeOf(b), timeOf(a))
  );
}

function listed(item: ViewItem): ListedItem {
  const { document, state, origin, thread, source, replacedBy } = item;
  const { id, section, details } = document;
  return {
    id,
    kind: kindOf(section),
    text: labelled(document),
    state,
    for: audienceOfMemory(thread.id) ?? (details.threadOnly ? "task" : "team"),
    origin,
    thread: thread.id,
    savedIn: details.thread ?? thread.id,
    branch: origin === "branch" ? source.name : null,
    author: details.author ?? null,
    at: details.at ?? null,
    paths: details.paths?.map(shownPathOfItem) ?? [],
    findBy: details.findBy ?? null,
    until: details.until ?? null,
    check: rulesAmong([item])[0]?.check ?? null,
    replacedBy: replacedBy?.document.id ?? null,
    mark: markOf(item) ?? null,
  };
}
