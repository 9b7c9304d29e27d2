import { join } from "pathe";
import type { Details } from "../../markdown/details.ts";
import type { Item } from "../../model/item.ts";
import { MAX_PATHS } from "../../model/limits.ts";
import { itemsOf, sectionOf } from "../../model/summary.ts";
import { mayRetract } from "../../model/team.ts";
import { ROOT } from "../../model/thread.ts";
import { statOf } from "../../util/files.ts";
import { distinctBy } from "../../util/lists.ts";
import { isWithin } from "../../util/paths.ts";
import { compare } from "../../util/text.ts";
import { isoTime } from "../../util/time.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Candidate } from "./items.ts";
import { detailsEntry, importedBefore } from "./ledger.ts";
import type { Sources } from "./reading.ts";
import { countFitting } from "./room.ts";
import { OUTSIDE } from "./sources.ts";

/** An item whose words are right, and whose date, paths or last day are not. */
export interface Correction {
  item: Item;
  candidate: Candidate;
  details: Details;
}

export interface ImportPlan {
  added: Candidate[];
  /** Items whose source no longer says that. */
  withdrawn: Item[];
  corrected: Correction[];
  present: number;
  retracted: Candidate[];
  /** What main has no room for. They are the oldest. */
  surplus: Candidate[];
  /** How many have expired in their source, and are not in the memory. */
  expired: number;
}

export function planIn(workspace: Workspace, sources: Sources, author: string): ImportPlan {
  const main = workspace.threads.find(ROOT)!;
  const view = workspace.view(main);
  const items = itemsOf(main.summary);
  const documents = view.items.filter(({ home }) => home === view.thread).map(({ document }) => document);
  const known = new Set(documents.flatMap(({ identity, details }) => [identity, details.imported]));
  const ledger = importedBefore(workspace);
  const candidates = sources.files.flatMap(({ candidates }) => candidates);
  // What is imported only on request stays, once it was requested.
  const requested = [...sources.expired, ...sources.testData].filter((each) => ledger.has(detailsEntry(each)));
  const said = new Set([...candidates, ...requested].map(({ imported }) => imported));
  const isRead = sourceTest(sources);
  const withdrawn = items.filter((item) =>
    digestOf(item) && !said.has(digestOf(item)) && !view.hasEnded(item.key) && isRead(item.details?.source ?? "")
  );

  const leaving = new Set(withdrawn);
  const staying = items.filter((item) => !leaving.has(item));
  const byDigest = new Map(staying.map((item) => [digestOf(item), item]));
  const oldestFirst = candidates.toSorted((a, b) => compare(a.at, b.at));
  const corrected = distinctBy(oldestFirst, ({ imported }) => imported).flatMap((candidate): Correction[] => {
    const item = byDigest.get(candidate.imported);
    if (!item || item.details?.source !== candidate.source || ledger.has(detailsEntry(candidate))) return [];
    const details = correctedDetails(item.details, candidate, sources.now);
    return details && mayRetract(workspace.project.mode, main, author, item) ? [{ item, candidate, details }] : [];
  });

  const fresh: Candidate[] = [];
  const retracted: Candidate[] = [];
  for (const candidate of oldestFirst) {
    const { identity } = itemsOf(sectionOf(candidate.section, [`- ${candidate.text}`]))[0]!;
    const isKnown = known.has(candidate.imported) || known.has(identity);
    if (!isKnown) (ledger.has(candidate.imported) && !sources.again ? retracted : fresh).push(candidate);
    known.add(identity);
  }
  const firstFitting = fresh.length - countFitting(fresh, staying);
  return {
    added: fresh.slice(firstFitting),
    withdrawn,
    corrected,
    present: candidates.length - fresh.length - retracted.length - corrected.length,
    retracted,
    surplus: fresh.slice(0, firstFitting),
    expired: sources.expired.filter(({ imported }) => !said.has(imported)).length,
  };
}

export function digestOf({ details }: Item): string {
  return details?.imported ?? "";
}

/** Undefined where the item has all that its source states. */
function correctedDetails(details: Details, { stated, until }: Candidate, now: number): Details | undefined {
  const at = stated.at && stated.at < isoTime(now) ? stated.at : details.at;
  const had = details.paths ?? [];
  const paths = [...new Set([...had, ...stated.paths])].slice(0, MAX_PATHS);
  const isSame = at?.slice(0, 10) === details.at?.slice(0, 10) && until === details.until && paths.length <= had.length;
  return isSame ? undefined : { ...details, at, until, paths };
}

/** Tells whether this import knows all that a source says now. */
function sourceTest({ top, files, scope, excluded }: Sources): (source: string) => boolean {
  const read = new Map(files.map((file) => [file.source, file]));
  return (source) => {
    const file = read.get(source);
    if (file && statOf(file.path)) return !file.isDamaged;
    const path = join(top, source);
    if (excluded.some((dir) => isWithin(dir, path))) return false;
    return !source.startsWith(OUTSIDE) && scope.some((dir) => isWithin(dir, path)) && !statOf(path);
  };
}
