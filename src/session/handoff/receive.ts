import { isGoAhead } from "../../language/prompts/reading.ts";
import { type Conversation, lineageOf, readConversation } from "../conversation.ts";
import type { JournalEntry } from "../journal/entries.ts";
import { recentJournal, type Spoken, spokenIn } from "../journal/words.ts";
import { lifeOf } from "../life.ts";
import { placeKey } from "../place.ts";
import type { Session } from "../session.ts";
import { measure, workOn } from "../unsaved.ts";
import { isNotable, type Work } from "../work.ts";
import { commitStateIn, isMerged } from "./finished.ts";
import { type Handoff, noHandoff, type Unsaved } from "./handoff.ts";
import { changeListings, readListings } from "./listings.ts";
import { offerWords } from "./offers.ts";
import { HANDOFF_LIFETIME_MS, trailOf } from "./trail.ts";

/** A hand-off quotes only how the work ended. */
const TRAIL_ENTRIES = 1_000;
/** Work that has been handed over is handed on again only from the latest conversations, so that a start stays quick. */
export const MAX_PASSED_ON = 15;

/**
 * What ended conversations left at this place, and this one's own unsaved work once a compaction has hidden that.
 * Looking claims nothing. `isOpen` says whether the words spoken on a thread still count.
 */
export function findHandoff(
  session: Session,
  isOpen: (thread: string) => boolean,
  { isNewOnly = false } = {},
): Handoff {
  const { caller, store, state } = session;
  const handoff = noHandoff();
  if (!session.options.journal || caller.subagent) return handoff;
  const counts = ({ thread }: Spoken): boolean => isOpen(thread);
  const saysSomething = once((id) => spokenIn(session, [id]).some((said) => counts(said) && !isGoAhead(said.text)));
  const isHeld = once((id) => {
    const holder = id === state.id ? undefined : readConversation(store, id);
    return holder !== undefined && lifeOf(store, caller, holder) !== "ended";
  });
  const place = placeKey(state);
  /** By conversation, the time from which it is quoted. */
  const quoted = new Map<string, number>();
  const works: Work[] = [];
  const quote = (writer: Conversation, lineage: readonly string[], work: Work | undefined): void => {
    if (work) works.push(work);
    if (work) handoff.works.push(unsavedOf(session, writer, work));
    const from = unfinishedFrom(session, writer, work);
    for (const id of lineage) quoted.set(id, Math.max(from, quoted.get(id) ?? 0));
  };
  // A script must not take what was left for a person.
  const listings = session.isAttended ? readListings(store) : [];
  const here = listings.filter((each) => each.place === place && each.writer !== state.id);
  for (const listing of here.filter(({ holder }, i) => !holder || i >= here.length - MAX_PASSED_ON)) {
    if (isHeld(listing.holder) || (isNewOnly && listing.holder === state.id)) continue;
    const writer = readConversation(store, listing.writer);
    if (writer && lifeOf(store, caller, writer) !== "ended") continue;
    const work = writer && !listing.isSaved && !listing.isDismissed
      ? leftBy(session, writer, listing.thread)
      : undefined;
    const lineage = writer && !listing.isUnrelated ? lineageOf(writer) : [];
    if (!writer || !(work || lineage.some(saysSomething))) {
      handoff.spent.push(listing.writer);
      continue;
    }
    handoff.writers.push(writer.id);
    handoff.offered.push(...lineage);
    if (lineage.length) handoff.taskItems = writer.taskItems;
    if (listing.isDismissed) continue;
    // What this conversation carries already comes to it whole.
    quote(writer, lineage.filter((id) => !state.carries.includes(id)), work);
    handoff.hasSaved ||= writer.saves > 0 && !writer.finished.at;
    const host = caller.hostNamed(writer.hostName);
    if (host && host !== caller.host) handoff.agents.push(host.title);
  }
  handoff.works.sort((a, b) => a.at - b.at);
  const { work } = state;
  const hasOwn = work.isHidden && work.at && isNotable(work);
  if (hasOwn) quote(state, lineageOf(state), work);
  const inGit = commitStateIn(session, works);

  const words = spokenIn(session, [...quoted.keys()]).filter((said) =>
    counts(said) && said.at >= quoted.get(said.conversation)!
  );
  const since = words.filter(({ at, text }) => at >= (inGit?.completedAt ?? Infinity) && !isGoAhead(text));
  // One request after the commit may be the one to merge it. More are new work.
  const isFinished = !hasOwn && inGit?.completedAt && since.length <= 1 && isMerged(session);
  if (isFinished) return { ...handoff, works: [], words: since, hasSaved: false };
  return { ...handoff, words, committed: inGit?.committed };
}

/** The request that led to the last commit may also have begun the work after it. */
function unfinishedFrom(session: Session, { id, finished }: Conversation, work: Work | undefined): number {
  if (!finished.at || !work) return finished.at;
  const leftAt = work.periods[0]?.from ?? 0;
  return Math.min(finished.at, spokenIn(session, [id]).findLast(({ at }) => at < leftAt)?.at ?? Infinity);
}

/** Makes the conversation the holder of what it has been given, so that no other gets it while this one runs. */
export function claimHandoff(session: Session, handoff: Handoff): void {
  const { records, state, caller } = session;
  const { writers, spent } = handoff;
  offerWords(session, handoff);
  if (!caller.session || !(writers.length || spent.length)) return;
  const place = placeKey(state);
  changeListings(records, (listings) =>
    listings.filter((each) => each.place !== place || !spent.includes(each.writer))
      .map((each) => each.place === place && writers.includes(each.writer) ? { ...each, holder: state.id } : each));
}

function leftBy({ caller, now }: Session, writer: Conversation, thread: string): Work | undefined {
  const work = workOn(writer, thread);
  if (!work || now - work.at > HANDOFF_LIFETIME_MS) return undefined;
  // A killed conversation never measured its last turn.
  if (!isNotable(work)) measure(writer, caller.hostNamed(writer.hostName)?.transcript);
  return isNotable(work) ? work : undefined;
}

function unsavedOf(session: Session, writer: Conversation, work: Work): Unsaved {
  const entriesIn = (id: string): JournalEntry[] => recentJournal(session).entriesIn(id, { latest: TRAIL_ENTRIES });
  return {
    trail: () => trailOf([writer.forkOf, writer.id].filter(Boolean).flatMap(entriesIn), work),
    at: work.at,
    edited: work.edited,
    tasks: work === writer.work ? writer.tasks : [],
    isOwn: writer.id === session.state.id,
  };
}

/** Asks about each conversation only once. */
function once(ask: (conversation: string) => boolean): (conversation: string) => boolean {
  const answers = new Map<string, boolean>();
  return (conversation) => {
    if (!answers.has(conversation)) answers.set(conversation, ask(conversation));
    return answers.get(conversation)!;
  };
}
