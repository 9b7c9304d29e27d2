import { outdatedAmong, PATIENCE } from "../../context/outdated/outdated.ts";
import { recentRenames } from "../../git/renames.ts";
import type { ViewItem } from "../../model/view.ts";
import { existenceIn } from "../../workspace/checkout_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A file or a name in the code that is gone. */
export interface Fate {
  name: string;
  renamedTo?: string;
}

export interface Outdated {
  item: ViewItem;
  fates: Fate[];
}

/** The outdated items, with the new names of those of their files that were only renamed. */
export function outdatedItems({ store, records }: Workspace, all: readonly ViewItem[]): Outdated[] {
  const outdated = outdatedAmong(records, all, PATIENCE.full);
  const renames = outdated.size ? recentRenames(store.here!) : new Map<string, string>();
  const exists = existenceIn(store);
  const newNameOf = (path: string): string | undefined => {
    const names = new Set([path]);
    for (const name of names) names.add(renames.get(name) ?? name);
    return [...names].slice(1).find(exists);
  };
  return [...outdated].map(([item, gone]) => ({
    item,
    fates: gone.map(({ kind, text, files }) => ({
      name: text,
      renamedTo: kind === "file" ? newNameOf(files[0]!) : undefined,
    })),
  }));
}
