import { isRetractable } from "../../model/team.ts";
import type { Project } from "../../model/thread.ts";
import { isBeside, type ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import { dayOf } from "../../util/time.ts";
import { inMemory } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { retractedItems } from "../items/retracted.ts";
import { type Finding, letterOf, MOST_QUOTED } from "../review/findings.ts";
import { review } from "../review/review.ts";
import type { PageData, PageFinding, PageThread } from "./data.ts";
import { pageItems } from "./page_items.ts";

/** All that the page shows. The warnings stay out of it, since they may name the user's own files. */
export function pageData(
  caller: Caller,
  author: string,
  { personal }: { personal: boolean },
): { data: PageData; warnings: string[] } {
  const { project, activeThread, tree, stored, retracted } = inMemory(caller, (workspace, session) => {
    const view = workspace.view(workspace.activeIn(session));
    const retracted = retractedItems(workspace, view);
    const { project } = workspace;
    return { project, activeThread: view.thread.id, tree: treeOf(workspace), stored: view.items, retracted };
  });
  const all = [...stored, ...retracted.map(({ item }) => item)];
  // What only the local history has may have been taken back because nobody else should see it.
  const onlyLocal = new Set(retracted.filter(({ version }) => version).map(({ item }) => item));
  const teams = all.filter((item) => isTeams(item, project) && !onlyLocal.has(item));
  const items = personal ? all : teams;
  const teamsThreads = new Set(teams.map(({ thread }) => thread.id));
  const { findings, warnings } = review(caller, author);
  const shareable = findings.filter(({ items }) => items.every(({ thread }) => thread && teamsThreads.has(thread)));
  const data: PageData = {
    title: project.isAbsent ? "Your own memory" : project.title,
    day: dayOf(caller.clock()),
    activeThread,
    hasPersonal: personal && (shareable.length < findings.length || teams.length < all.length),
    threads: [...tree, ...memoriesBeside(items)],
    items: pageItems(items, (item) => isRetractable(project.mode, item, author)),
    findings: (personal ? findings : shareable).map(pageFinding),
  };
  return { data, warnings };
}

/** A folder that the project's own file doesn't include was included by the user, for themselves. */
function isTeams(item: ViewItem, { includes = [] }: Project): boolean {
  return !isBeside(item) || (item.source.kind === "included" && includes.includes(item.source.name));
}

function treeOf({ project, threads, catalog }: Workspace): PageThread[] {
  if (project.isAbsent) return [];
  return threads.tree().nodes.map(({ thread: { id, title: own, status, damage }, depth }) => {
    // The root has the project's title, which heads the page already.
    const title = depth ? own : id;
    if (damage) return { id, title, depth, status: "damaged" };
    if (status !== "abandoned" && catalog.find(id)?.hasLanded) return { id, title, depth, status: "landed" };
    return { id, title, depth, status: status === "active" ? "open" : status };
  });
}

function memoriesBeside(items: readonly ViewItem[]): PageThread[] {
  const names = new Set(items.filter(isBeside).map(({ thread }) => thread.id));
  return [...names].map((id) => ({ id, title: id, depth: 0, status: "beside" }));
}

function pageFinding({ kind, title, items, steps }: Finding): PageFinding {
  const quotes = items.slice(0, MOST_QUOTED)
    .map(({ id, text, thread, date }, i) => ({ letter: letterOf(i), id, text, thread, date }));
  return {
    kind,
    title,
    quotes,
    unquoted: items.length - quotes.length,
    ids: items.flatMap(({ id }) => id ?? []),
    steps,
  };
}
