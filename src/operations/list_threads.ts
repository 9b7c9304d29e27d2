import { warningsFor } from "../context/warnings.ts";
import { MAX_REPLY } from "../memory/limits.ts";
import type { Project } from "../memory/thread.ts";
import type { Tree } from "../memory/tree.ts";
import { drawTree } from "../memory/tree_view.ts";
import type { Caller } from "../session/caller.ts";
import type { Session } from "../session/session.ts";
import { excerpt, joinLines } from "../util/text.ts";
import { inProject, storeOf } from "../workspace/open.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Listing {
  project: Project;
  tree: Tree;
  activeId: string;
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
  const tree = workspace.threads.tree();
  workspace.catalog.rebuild();
  const warnings = warningsFor([...workspace.threads.damage.values(), workspace.config.damage]);
  return { project: workspace.project, tree, activeId: workspace.threadOf(session).id, warnings };
}

export function drawListing({ project, tree, activeId, warnings }: Listing, limit: number = MAX_REPLY): string {
  const heading = `Project ${project.id}: ${excerpt(project.title, 200)} (${project.mode})`;
  const room = limit - joinLines(heading, ...warnings).length;
  return joinLines(heading, drawTree(tree, activeId, room), ...warnings);
}
