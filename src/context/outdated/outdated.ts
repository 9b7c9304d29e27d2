// A changed file says little about an item, so one is outdated only by what has gone from the repository. That depends
// on HEAD alone, and git is asked once for each commit.
import { CodeSearch, Unanswered } from "../../git/code_search.ts";
import { headCommit } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { noteUnanswered } from "../../git/run.ts";
import { isLasting } from "../../markdown/sections.ts";
import { shownPathOfItem, wordingIn } from "../../model/document.ts";
import { isProjects, type ViewItem } from "../../model/view.ts";
import { cachedAnswers, readCache, rereadCache, writeCache } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
import { startOwn } from "../../util/process.ts";
import { digest, excerpt, listWithin } from "../../util/text.ts";
import { namesFile } from "../../view/by_file.ts";
import { entryAt } from "../../workspace/checkout_paths.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { type Departure, departuresAmong, type Sightings } from "./search.ts";

/**
 * In milliseconds, how long git may take: in a hook, in a command that keeps hooks waiting for the lock, and in one
 * that doesn't. What the first two have no time for is found out in the background, for the next to ask.
 */
export const PATIENCE = { hook: 200, locked: 2_000, full: 60_000 };
/** Each question to git must fit in a command line. */
const AT_ONCE = 100;
const MOST_SIGHTINGS = 2_000;

export type Departed = Mention & Departure;

/** By outdated item, what is gone. */
export function outdatedAmong(
  records: Records,
  items: readonly ViewItem[],
  patience: number,
): Map<ViewItem, Mention[]> {
  const gone = [...departedFrom(records, items, patience)]
    .map(([item, departed]): [ViewItem, Mention[]] => [item, whatOutdates(item, departed)]);
  return new Map(gone.filter(([, mentions]) => mentions.length));
}

/** A file that was only renamed is still in the repository, though an item's words are wrong if they have its old name. */
export function whatOutdates({ document }: ViewItem, departed: readonly Departed[]): Departed[] {
  const gone = departed.filter(({ renamedTo, isInText }) =>
    !renamedTo || (isInText && !namesFile(wordingIn(document), renamedTo))
  );
  // One of the many files that were edited with it is no reason to doubt it.
  const matters = gone.some(({ isInText }) => isInText) || 2 * gone.length >= (document.details.paths?.length ?? 0);
  return matters ? gone : [];
}

/** By item, what it mentions that has left. Only the project's items that hold are judged: others are about other code. */
export function departedFrom(
  records: Records,
  items: readonly ViewItem[],
  patience: number,
): Map<ViewItem, Departed[]> {
  const judged = items.filter((item) => item.state === "holds" && isProjects(item) && isLasting(item.document.section));
  const mentions = new Map(judged.map((item) => [item, mentionsOf(item.document)]));
  const departureOf = verdictsOn(records, [...mentions.values()].flat(), patience);
  return new Map([...mentions].map(([item, own]) => [
    item,
    own.flatMap((mention) => {
      const departure = departureOf(mention);
      return departure && !isBeingBroughtBack(records, mention) ? [{ ...mention, ...departure }] : [];
    }),
  ]));
}

/** An item's date is a day, so the deletion of a file that it has uncommitted may seem to be later than it is. */
function isBeingBroughtBack({ store }: Records, { kind, files, ifRemovedAfter }: Mention): boolean {
  return kind === "file" && ifRemovedAfter !== undefined && entryAt(store, files[0]!)?.isFile === true;
}

export function outdatedRemark(gone: readonly Mention[]): string {
  const names = listWithin(gone.map(({ text }) => excerpt(shownPathOfItem(text), 120)), 130);
  return `possibly stale: ${names} ${gone.length > 1 ? "are" : "is"} gone`;
}

function verdictsOn(
  records: Records,
  mentions: readonly Mention[],
  patience: number,
): (mention: Mention) => Departure | false {
  const repo = records.store.here;
  const isHurried = patience < PATIENCE.full;
  const head = repo && (mentions.length || !isHurried) ? headCommit(repo) : undefined;
  if (!repo || !head) return () => false;
  const name = `gone-${digest(repo.top)}`;
  const pendingName = `${name}-pending`;
  // What hooks have had no time for. They don't try again, and whoever has the time answers it as well.
  const pending = readCache<Mention[]>(records, pendingName, head) ?? [];
  const pendingKeys = new Set(pending.map(keyOf));
  const byKey = new Map([...mentions, ...isHurried ? [] : pending].map((mention) => [keyOf(mention), mention]));
  const verdicts = cachedAnswers(records, name, head, [...byKey.keys()], (unanswered) => {
    const asked = unanswered.filter((key) => patience > PATIENCE.hook || !pendingKeys.has(key));
    const answers = answersAbout(records, repo, head, asked.map((key) => byKey.get(key)!), patience);
    return [...answers].map(([mention, answer]) => [keyOf(mention), answer]);
  });

  const unanswered = mentions.filter((mention) => !verdicts.has(keyOf(mention)));
  if (unanswered.length) {
    noteUnanswered();
    rereadCache(records, name);
  }
  const added = unanswered.filter((mention) => !pendingKeys.has(keyOf(mention)));
  if (isHurried && added.length && records.keepsCaches) {
    writeCache(records, pendingName, head, [...pending, ...added]);
    // A review takes no lock while it searches, and keeps the answers.
    startOwn(["review"], repo.top === records.store.repo?.top ? records.store.root : repo.top);
  }
  return (mention) => verdicts.get(keyOf(mention)) ?? false;
}

function keyOf({ kind, text, files, ifRemovedAfter }: Mention): string {
  return digest(JSON.stringify([kind, text, files, ifRemovedAfter]));
}

/** For as many of the mentions as there is time for, whether each is known to have left. */
function answersAbout(
  records: Records,
  repo: Repo,
  head: string,
  mentions: readonly Mention[],
  milliseconds: number,
): Map<Mention, Departure | false> {
  const search = new CodeSearch(repo, milliseconds);
  const name = `sightings-${digest(repo.top)}`;
  const sightings: Sightings = new Map(readCache(records, name, ""));
  const answers = new Map<Mention, Departure | false>();
  for (const rest = [...mentions]; rest.length;) {
    const some = rest.splice(0, AT_ONCE);
    try {
      const departures = departuresAmong(search, some, sightings, head);
      for (const mention of some) answers.set(mention, departures.get(mention) ?? false);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      if (error.why.isOutOfTime) break;
      for (const mention of some) answers.set(mention, false);
    }
  }
  if (answers.size && sightings.size) writeCache(records, name, "", [...sightings].slice(-MOST_SIGHTINGS));
  return answers;
}
