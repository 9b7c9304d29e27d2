import { wordingIn } from "../model/document.ts";
import { ROOT, type ThreadFacts } from "../model/thread.ts";
import { teammatesMark, type View } from "../model/view.ts";
import { cached } from "../store/cache.ts";
import { knownAuthor } from "../store/known_author.ts";
import type { Budget } from "../util/budget.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { withLessBackground } from "./background.ts";
import { outdatedAmong, outdatedRemark, PATIENCE } from "./outdated/outdated.ts";
import { outlineOf, remarkOnThread, withRemark } from "./outline.ts";
import { type Outline, prunedTo } from "./render.ts";
import { staleLine, staleThreads } from "./staleness.ts";
import { type Start, startCache } from "./start.ts";
import { warningsFor } from "./warnings.ts";

/** What a start in this thread may show, worked out once for as long as all that it is made from stays the same. */
export function startIn(workspace: Workspace, thread: ThreadFacts, budget: Budget): Start {
  const { name, stamp } = startCache(workspace, thread, budget);
  const make = (): Start => contextOf(workspace, thread, { limit: budget.limit });
  return workspace.catalog.stored.gitFault ? make() : cached(workspace.records, name, stamp, make);
}

interface Selection {
  /** Picks the items that the agent lacks, by their keys. */
  only?: (key: string) => boolean;
  /** What a hook has room for, in characters. What can't fit is not looked up in git. */
  limit?: number;
}

/** A thread's outline, with its warnings and its marks of staleness. */
export function contextOf(workspace: Workspace, { id }: { id: string }, selection: Selection = {}): Start {
  const view = workspace.view({ id });
  const { threads } = workspace;
  const chain = threads.chainOf(threads.find(id) ?? threads.find(ROOT)!);
  const outline = itemsToShow(workspace, view, selection);
  const flags = [...staleThreads(workspace, chain.slice(-1))]
    .map(([thread, files]) => remarkOnThread(thread, outline.activeTitle, staleLine(files)));
  const { holding } = view;
  return {
    ...outline,
    notices: [
      ...warningsFor([...threads.damageTo(chain), ...selection.only ? [] : workspace.catalog.neighbourFaults]),
      ...awayNotice(workspace, view.thread),
      ...gitWarning(workspace),
    ],
    entries: [...flags, ...outline.entries],
    rules: holding.filter(({ document }) => document.section === "constraints").map(({ document }) =>
      wordingIn(document)
    ),
    hasNextSteps: holding.some(({ document }) => document.section === "next-steps"),
  };
}

/** The outline of the items alone, with marks on the outdated ones and on teammates' rules. */
export function itemsToShow(
  { project, records }: Workspace,
  view: View,
  { only, limit = Infinity }: Selection,
): Outline {
  const outline = prunedTo(withLessBackground(outlineOf(project, view, only), limit), limit);
  const keys = new Set(outline.entries.map(({ item }) => item?.key));
  const shown = view.holding.filter(({ document }) => keys.has(document.key));
  const outdated = outdatedAmong(records, shown, limit === Infinity ? PATIENCE.locked : PATIENCE.hook);
  const user = knownAuthor(records);
  const remarks = new Map(shown.map((item) => {
    const gone = outdated.get(item);
    return [item.document.key, [teammatesMark(item, user), gone && outdatedRemark(gone)].filter(Boolean).join("; ")];
  }));
  const entries = outline.entries.map((entry) => ({
    ...entry,
    text: withRemark(entry.text, remarks.get(entry.item?.key ?? "")),
  }));
  return { ...outline, entries };
}

function awayNotice({ store }: Workspace, { id, isAway }: ThreadFacts): string[] {
  if (!isAway) return [];
  return [
    `The ${store.repo?.midway} has taken thread ${id}'s file away for now. This is from its branch, and saves still reach it.`,
  ];
}

/** Without git it isn't known which have landed. */
function gitWarning({ catalog }: Workspace): string[] {
  const { gitFault } = catalog.stored;
  return gitFault ? [`Warning: other branches' items may be missing. ${gitFault}`] : [];
}
