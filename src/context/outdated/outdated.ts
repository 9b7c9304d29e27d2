// A changed file says little about an item, so one is outdated only by what has gone from the repository. That depends
// on HEAD alone, and git is asked once for each commit.
import { CodeSearch, Unanswered } from "../../git/code_search.ts";
import { headCommit } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { noteUnanswered } from "../../git/run.ts";
import { isLasting } from "../../markdown/sections.ts";
import { shownPathOfItem } from "../../model/document.ts";
import { isProjects, type ViewItem } from "../../model/view.ts";
import { cachedAnswers, readCache, rereadCache, writeCache } from "../../store/cache.ts";
import type { Records } from "../../store/records.ts";
import { startOwn } from "../../util/process.ts";
import { digest, excerpt, listWithin } from "../../util/text.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { goneAmong, type Sightings } from "./search.ts";

/**
 * In milliseconds, how long git may take: in a hook, in a command that keeps hooks waiting for the lock, and in one
 * that doesn't. What the first two have no time for is found out in the background, for the next to ask.
 */
export const PATIENCE = { hook: 200, locked: 2_000, full: 60_000 };
/** Each question to git must fit in a command line. */
const AT_ONCE = 100;
const MOST_SIGHTINGS = 2_000;

/** By outdated item, what is gone. Only the project's items that hold can be judged: others are about other code. */
export function outdatedAmong(
  records: Records,
  items: readonly ViewItem[],
  patience: number,
): Map<ViewItem, Mention[]> {
  const judged = items.filter((item) => item.state === "holds" && isProjects(item) && isLasting(item.document.section));
  const mentions = new Map(judged.map((item) => [item, mentionsOf(item.document)]));
  const isGone = verdictsOn(records, [...mentions.values()].flat(), patience);
  const outdated = new Map<ViewItem, Mention[]>();
  for (const [item, own] of mentions) {
    const gone = own.filter(isGone);
    // One of the many files that were edited with it is no reason to doubt it.
    const matters = gone.some(({ isInText }) => isInText) ||
      2 * gone.length >= (item.document.details.paths?.length ?? 0);
    if (gone.length && matters) outdated.set(item, gone);
  }
  return outdated;
}

export function outdatedRemark(gone: readonly Mention[]): string {
  const names = listWithin(gone.map(({ text }) => excerpt(shownPathOfItem(text), 120)), 130);
  return `possibly stale: ${names} ${gone.length > 1 ? "are" : "is"} gone`;
}

function verdictsOn(records: Records, mentions: readonly Mention[], patience: number): (mention: Mention) => boolean {
  const repo = records.store.here;
  const head = repo && mentions.length ? headCommit(repo) : undefined;
  if (!repo || !head) return () => false;
  const keys = new Map(mentions.map((each) => [each, digest(JSON.stringify({ ...each, isInText: undefined }))]));
  const byKey = new Map([...keys].map(([mention, key]) => [key, mention]));
  const name = `gone-${digest(repo.top)}`;
  const isHurried = patience < PATIENCE.full;
  const isBeingSearched = isHurried && readCache(records, `${name}-pending`, head);
  const verdicts = cachedAnswers(records, name, head, [...byKey.keys()], (unanswered) => {
    if (isBeingSearched && patience === PATIENCE.hook) return [];
    const answers = answersAbout(records, repo, head, unanswered.map((key) => byKey.get(key)!), patience);
    return [...answers].map(([mention, isGone]) => [keys.get(mention)!, isGone]);
  });
  if ([...byKey.keys()].some((key) => !verdicts.has(key))) {
    noteUnanswered();
    rereadCache(records, name);
    if (isHurried && !isBeingSearched && records.keepsCaches) {
      writeCache(records, `${name}-pending`, head, true);
      // A review takes no lock while it searches, and keeps the answers.
      startOwn(["review"], records.store.root);
    }
  }
  return (mention) => verdicts.get(keys.get(mention)!) ?? false;
}

/** For as many of the mentions as there is time for, whether each is known to be gone. */
function answersAbout(
  records: Records,
  repo: Repo,
  head: string,
  mentions: readonly Mention[],
  milliseconds: number,
): Map<Mention, boolean> {
  const search = new CodeSearch(repo, milliseconds);
  const name = `sightings-${digest(repo.top)}`;
  const sightings: Sightings = new Map(readCache(records, name, ""));
  const answers = new Map<Mention, boolean>();
  for (const rest = [...mentions]; rest.length;) {
    const some = rest.splice(0, AT_ONCE);
    try {
      const gone = goneAmong(search, some, sightings, head);
      for (const mention of some) answers.set(mention, gone.includes(mention));
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      if (error.why.isOutOfTime) break;
      for (const mention of some) answers.set(mention, false);
    }
  }
  if (sightings.size) writeCache(records, name, "", [...sightings].slice(-MOST_SIGHTINGS));
  return answers;
}
