import { factsOf, newThread, type Project } from "../../model/thread.ts";
import { placesOfIncluded } from "../../store/included.ts";
import type { Store } from "../../store/locate.ts";
import { marksOf } from "../../store/personal/repositories.ts";
import { fileStampOf } from "../../store/stamp.ts";
import { distinctBy } from "../../util/lists.ts";
import type { Catalog, CataloguedNeighbour } from "../catalog.ts";
import { includedNeighbour } from "./included.ts";
import type { Neighbour } from "./neighbour.ts";
import { personalMemory } from "./personal.ts";

/** All that is read beside a project whose root thread was started at this time: the included first. */
export function neighboursOf(store: Store, project: Project, createdAt: string): Neighbour[] {
  if (store.isPersonal) return [];
  const personal = personalMemory(store, () => marksOf(store, project.id, createdAt));
  const placeOf = (folder: string): string | undefined => placesOfIncluded(store, folder)[0];
  const folders = distinctBy([...project.includes ?? [], ...personal.includes], placeOf);
  const included = folders.filter((folder) => placeOf(folder) !== store.root)
    .map((folder) => includedNeighbour(store, folder));
  return [...distinctBy(included, ({ id }) => id), ...personal.neighbours];
}

/** It is read only if it has changed since the `previous` catalog. */
export function catalogued({ kind, id, name, files, read }: Neighbour, previous?: Catalog): CataloguedNeighbour {
  const known = previous?.stored.neighbours.find((other) => other.id === id && other.files.join() === files.join());
  const file = fileStampOf(files, known);
  if (known?.stamp === file.stamp && known.content === file.content) return { ...known, isRacy: file.isRacy };
  const { documents, faults } = read();
  const facts = { ...factsOf(newThread(id)), hasSummary: documents.length > 0, isDamaged: faults.length > 0 };
  return { ...facts, ...file, kind, name, files, faults };
}
