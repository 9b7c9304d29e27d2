import { join, relative } from "pathe";
import type { Caller } from "../../session/caller.ts";
import { isWithin } from "../../util/paths.ts";
import { dayOf } from "../../util/time.ts";
import { requireStore } from "../../workspace/access.ts";
import { isTestData } from "./file_kinds.ts";
import { type Candidate, prepare, type Prepared } from "./items.ts";
import { filesAt, type FoundSource, knownFolders, namedPath, readSources } from "./sources.ts";

export interface ImportOptions {
  /** Whether to bring back what was imported and then retracted. */
  again?: boolean;
  /** Whether to import for good what has expired in its source. */
  expired?: boolean;
  exclude?: readonly string[];
}

/** What was read, and is to be brought into line with the memory. */
export interface Sources {
  top: string;
  now: number;
  /** Where no path was named, what the repository has. */
  found: FoundSource[];
  /** The paths that were read whole. What came from a file that has left one is withdrawn. */
  scope: string[];
  /** The paths within those that were not read. */
  excluded: string[];
  files: Prepared[];
  /** What the files say that is imported only on request, as it would be then. */
  expired: Candidate[];
  testData: Candidate[];
  again: boolean;
}

export function readImport(caller: Caller, paths: readonly string[], options: ImportOptions): Sources {
  const store = requireStore(caller);
  const top = store.checkout;
  const now = caller.clock();
  const named = paths.map((path) => namedPath(caller.cwd ?? top, path));
  const excluded = (options.exclude ?? []).map((path) => namedPath(caller.cwd ?? top, path));
  const isWanted = (path: string): boolean => !excluded.some((dir) => isWithin(dir, path));
  const found = (named.length ? [] : knownFolders(top))
    .map((place) => ({ ...place, files: place.files.filter(isWanted) })).filter(({ files }) => files.length);
  const wanted = [...found.flatMap(({ files }) => files), ...named.flatMap(filesAt).filter(isWanted)];
  const files = prepare(store, readSources(top, named, wanted)).filter(({ path }) => isWanted(path));

  const testData: Candidate[] = [];
  const expired: Candidate[] = [];
  for (const file of files) {
    const starts = (named.length ? named : [top]).filter((dir) => isWithin(dir, file.path));
    if (starts.length && starts.every((dir) => isTestData(relative(dir, file.path)))) {
      testData.push(...file.candidates.splice(0));
      file.omissions = ["a test's data; name its folder to import it all the same"];
    }
    const { lapsed = [], live = [] } = Object.groupBy(
      file.candidates,
      ({ until }) => until && until < dayOf(now) ? "lapsed" : "live",
    );
    file.candidates = live;
    for (const each of lapsed) (options.expired ? file.candidates : expired).push({ ...each, until: undefined });
  }
  const scope = [...named, ...found.map(({ folder }) => join(top, folder))];
  return { top, now, found, scope, excluded, files, expired, testData, again: options.again ?? false };
}
