import { warningsFor } from "../context/warnings.ts";
import { MAX_REPLY } from "../memory/limits.ts";
import type { Project } from "../memory/thread.ts";
import type { Tree } from "../memory/tree.ts";
import { drawTree } from "../memory/tree_view.ts";
import type { Caller } from "../session/caller.ts";
import { excerpt, joinLines } from "../util/text.ts";
import { inScope, storeOf } from "../workspace/open.ts";
import type { Scope } from "../workspace/workspace.ts";

export interface Listing {
  project: Project;
  tree: Tree;
  activeId: string;
  warnings: string[];
}

export function completeThreadId(caller: Caller, start: string): string[] {
  if (!storeOf(caller)) return [];
  return inScope(caller, ({ threads }) => threads.ids().filter((id) => id.startsWith(start.toLowerCase())).sort());
}

export function listThreads(caller: Caller): Listing {
  return inScope(caller, listingOf);
}

function listingOf(scope: Scope): Listing {
  const tree = scope.threads.tree();
  scope.catalog.rebuild();
  const warnings = warningsFor([...scope.threads.damage.values(), scope.config.damage]);
  return { project: scope.project, tree, activeId: scope.active.id, warnings };
}

export function drawListing({ project, tree, activeId, warnings }: Listing, limit: number = MAX_REPLY): string {
  const heading = `Project ${project.id}: ${excerpt(project.title, 200)} (${project.mode})`;
  const room = limit - joinLines(heading, ...warnings).length;
  return joinLines(heading, drawTree(tree, activeId, room), ...warnings);
}
