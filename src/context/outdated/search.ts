import type { CodeSearch, LoggedCommit } from "../../git/code_search.ts";
import { endsWithPath } from "../../view/by_file.ts";
import type { Mention } from "./mentions.ts";

/** By name, what an earlier search of the whole repository found: a file that had it, or a commit that lacked it. */
export type Sightings = Map<string, { file?: string; absentAt?: string }>;

/** With more changed files than this, searching them all is as quick as naming them. */
const MOST_CHANGED = 200;
const MOST_RENAMES = 5;

/** What has become of something that HEAD no longer has where it was. */
export interface Departure {
  renamedTo?: string;
}

/** For those of the mentions that have left. It adds to `sightings`, which only say where to look first. */
export function departuresAmong(
  search: CodeSearch,
  all: readonly Mention[],
  sightings: Sightings,
  head: string,
): Map<Mention, Departure> {
  const { file = [], name = [] } = Object.groupBy(all, ({ kind }) => kind);
  const names = goneNames(search, name, sightings, head).map((mention): [Mention, Departure] => [mention, {}]);
  return new Map([...departedFiles(search, file), ...names]);
}

function departedFiles(search: CodeSearch, mentions: readonly Mention[]): [Mention, Departure][] {
  const present = new Set(search.inHead(filesOf(mentions)));
  const missing = mentions.filter(({ files }) => !present.has(files[0]!));
  const deletions = search.deletionsOf(filesOf(missing));
  const removed = missing.filter((mention) => wasThere(mention, deletions.get(mention.files[0]!)?.time));
  const mayBeAnywhere = ({ text, files }: Mention): boolean => text !== files[0];
  const everyFile = removed.some(mayBeAnywhere) ? search.inHead() : [];
  const left = removed.filter((each) =>
    !mayBeAnywhere(each) || !everyFile.some((file) => endsWithPath(file, each.text))
  );
  const newNames = newNamesOf(search, filesOf(left), deletions);
  return left.map((mention) => [mention, { renamedTo: newNames.get(mention.files[0]!) }]);
}

/** By each of some deleted files that HEAD has under another name, that name. */
function newNamesOf(
  search: CodeSearch,
  files: readonly string[],
  deletions: ReadonlyMap<string, LoggedCommit>,
  hops = MOST_RENAMES,
): Map<string, string> {
  const renames = search.renamesIn([...new Set(files.flatMap((file) => deletions.get(file)?.id ?? []))]);
  const targets = files.flatMap((file) => renames.get(file) ?? []);
  const present = search.inHead(targets);
  const again = hops > 1 ? targets.filter((target) => !present.includes(target)) : [];
  const later = again.length ? newNamesOf(search, again, search.deletionsOf(again), hops - 1) : undefined;
  return new Map(files.flatMap((file) => {
    const target = renames.get(file) ?? "";
    const name = present.includes(target) ? target : later?.get(target);
    return name ? [[file, name]] : [];
  }));
}

/** Nearly every name is still where it was, so the whole repository is searched only for the few that have left. */
function goneNames(search: CodeSearch, mentions: readonly Mention[], sightings: Sightings, head: string): Mention[] {
  const seenIn = mentions.flatMap(({ text }) => sightings.get(text)?.file ?? []);
  const present = placesInHead(search, namesOf(mentions), [...filesOf(mentions), ...seenIn]);
  const missing = mentions.filter(({ text }) => !present.has(text));
  const doubtful = missing.filter(needsHistory);
  const removals = search.removalsOf(namesOf(doubtful), filesOf(doubtful));
  const left = missing.filter((mention) => wasThere(mention, removals.get(mention.text)));

  for (const [absentAt, names] of Map.groupBy(namesOf(left), (name) => sightings.get(name)?.absentAt)) {
    const changed = absentAt ? search.changedSince(absentAt) : undefined;
    const found = placesInHead(search, names, changed && changed.length <= MOST_CHANGED ? changed : undefined);
    for (const name of names) sightings.set(name, found.has(name) ? { file: found.get(name) } : { absentAt: head });
  }
  return left.filter(({ text }) => sightings.get(text)!.absentAt);
}

/** A name may be a module's or a folder's, which is there though no code speaks of it. */
function placesInHead(search: CodeSearch, names: readonly string[], files?: readonly string[]): Map<string, string> {
  const places = search.placesOf(names, "HEAD", files);
  return new Map([...places, ...search.namesakesOf(names.filter((name) => !places.has(name)), files)]);
}

function needsHistory({ ifRemovedAfter }: Mention): boolean {
  return ifRemovedAfter !== undefined;
}

function wasThere({ ifRemovedAfter }: Mention, removedAt: number | undefined): boolean {
  return ifRemovedAfter === undefined || (removedAt !== undefined && removedAt > ifRemovedAfter);
}

function namesOf(mentions: readonly Mention[]): string[] {
  return [...new Set(mentions.map(({ text }) => text))];
}

function filesOf(mentions: readonly Mention[]): string[] {
  return [...new Set(mentions.flatMap(({ files }) => files))];
}
