import { warningsFor } from "../../context/warnings.ts";
import { MAX_REPLY } from "../../model/limits.ts";
import type { Project } from "../../model/thread.ts";
import type { Tree } from "../../model/tree.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { excerpt, joinLines } from "../../util/text.ts";
import { storeOf } from "../../workspace/access.ts";
import { inProject } from "../../workspace/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { drawTree } from "./draw_tree.ts";

export interface Listing {
  project: Project;
  tree: Tree;
  activeId: string;
  landed: ReadonlySet<string>;
  warnings: string[];
}

export function completeThreadId(caller: Caller, start: string): string[] {
  if (!storeOf(caller)) return [];
  return inProject(caller, ({ threads }) => threads.ids().filter((id) => id.startsWith(start.toLowerCase())).sort());
}

export function listThreads(caller: Caller): Listing {
  return inProject(caller, listingOf);
}

function listingOf(workspace: Workspace, session: Session): Listing {
  const { threads, stored: { gitFault } } = workspace.catalog;
  const tree = workspace.threads.tree();
  const warnings = warningsFor([...workspace.threads.damage.values(), workspace.config.damage]);
  const landed = new Set(threads.filter(({ hasLanded }) => hasLanded).map(({ id }) => id));
  if (gitFault) warnings.push(`Warning: ${gitFault}`);
  return { project: workspace.project, tree, landed, activeId: workspace.threadOf(session).id, warnings };
}

export function drawListing({ project, tree, activeId, landed, warnings }: Listing, limit: number = MAX_REPLY): string {
  const heading = `Project ${project.id}: ${excerpt(project.title, 200)} (${project.mode})`;
  const room = limit - joinLines(heading, ...warnings).length;
  return joinLines(heading, drawTree(tree, activeId, landed, room), ...warnings);
}
