import { join } from "pathe";
import { fileStem, idFrom } from "../../model/ids.ts";
import { ROOT } from "../../model/thread.ts";
import { isRecord } from "../../util/json.ts";
import { Damage } from "../../util/problem.ts";
import { readStoredJson } from "../files.ts";
import type { Store } from "../locate.ts";

/** The second copy of the tree that version 0.4 kept, in `trees/<project>.json`. */
export interface OldTree {
  nodes: Record<string, unknown>;
  damage?: Damage;
}

export function oldFilePath(store: Store, folder: "trees" | "stats", project: string): string {
  return join(store.dir, folder, `${fileStem(project)}.json`);
}

export function readOldTree(store: Store, project: string): OldTree | undefined {
  try {
    const json = readStoredJson(store, oldFilePath(store, "trees", project));
    return json && { nodes: isRecord(json.nodes) ? json.nodes : {} };
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const hint = "The thread files' own parents are used, and the next save retires it.";
    return { nodes: {}, damage: new Damage(error.file, error.line, error.fault, hint) };
  }
}

/** The parent that the old tree gives, if from there it leads to the root. */
export function oldParentOf({ nodes }: OldTree, id: string): string | undefined {
  const parentOf = (child: string): string | undefined => {
    const node = nodes[fileStem(child)];
    return isRecord(node) && typeof node.parentId === "string" ? idFrom(node.parentId) : undefined;
  };
  const path = new Set<string>();
  for (let at: string | undefined = id; at !== ROOT; at = parentOf(at)) {
    if (at === undefined || path.has(at)) return undefined;
    path.add(at);
  }
  return id === ROOT ? undefined : parentOf(id);
}
