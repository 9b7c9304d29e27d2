import { isGoAhead } from "../language/prompts/reading.ts";
import { isSectionKey, itemNoun } from "../markdown/sections.ts";
import { labelled } from "../model/document.ts";
import { isOnePlace } from "../model/item_paths.ts";
import { abandonmentLead } from "../model/thread.ts";
import { isProjects, markOf, teammatesMark, type ViewItem } from "../model/view.ts";
import { JournalReader } from "../session/journal/reader.ts";
import { RECEIPT_WIDTH, tellUser, wantsReceipt } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import { logFailure } from "../store/failures.ts";
import { knownAuthor } from "../store/known_author.ts";
import { distinctBy, sumOf } from "../util/lists.ts";
import { excerpt, oneLine } from "../util/text.ts";
import { DAY_MS } from "../util/time.ts";
import { keyOf, recallForFiles, recallForStep, recallForText, type Searchable } from "../view/recall.ts";
import { isRecordable, spellingOnDisk } from "../workspace/checkout_paths.ts";
import { Overview } from "../workspace/overview.ts";
import { glanceAt, searchableIn } from "../workspace/views.ts";
import type { Mention } from "./outdated/mentions.ts";
import { outdatedAmong, outdatedRemark, PATIENCE } from "./outdated/outdated.ts";
import { presentRecalled, type Recalled, sizeOf } from "./presenting.ts";
import { wordsAbout } from "./recalled_words.ts";
import type { Step } from "./step.ts";

/** In characters. The rules for a file have `rules` on top of the step's share, and `window` doesn't stop them. */
export const RECALL_LIMITS = { prompt: 2_000, step: 1_000, rules: 3_000, subagent: 4_000, window: 20_000 };
export const MOST_AT_A_PROMPT = 4;
const MOST_AT_A_STEP = 2;
const AT_A_PROMPT = "prompt";

/** `room` is what the hook has left. Each of these returns "" when there is nothing new to say. */
export function recallOnPrompt(overview: Overview, session: Session, prompt: string, room: number): string {
  // The best are chosen before asking which are new, or asking again would dig up ever weaker matches.
  const find = (): Recalled[] => {
    const words = wordsAbout(overview, session, prompt).filter(({ key }) => !session.delivered.has(key));
    const best = recallForText(searchableFor(overview, session), prompt).slice(0, MOST_AT_A_PROMPT - words.length);
    return [...words, ...recalled(overview, best.filter(({ document }) => !session.delivered.has(document.key)))];
  };
  return deliverRecalled(session, AT_A_PROMPT, find, Math.min(room, RECALL_LIMITS.prompt));
}

/** After the agent has read or edited files, or run a command. */
export function recallOnStep(overview: Overview, session: Session, step: Step, room: number): string {
  let prompt: string | undefined;
  const workInHand = (): string => prompt ??= latestPrompt(session);
  const isNew = ({ document }: ViewItem): boolean => !session.delivered.has(document.key);
  const about = (searchable: Searchable): ViewItem[] => {
    const { rules, items } = recallForFiles(searchable, step.files, workInHand);
    // A step passes over what its prompt brought, but digs no deeper than that.
    const byWords = recallForStep(searchable, step.texts, workInHand).slice(0, MOST_AT_A_PROMPT + MOST_AT_A_STEP);
    const best = distinctBy([...rules, ...byWords, ...items.slice(0, MOST_AT_A_STEP)], keyOf).slice(rules.length);
    return [...rules.filter(isNew), ...best.filter(isNew).slice(0, MOST_AT_A_STEP)];
  };
  const found = guarded(session, () => {
    // Most steps recall nothing, and with hundreds of threads, making sure would be most of the hook's time.
    const glance = glanceAt(overview, overview.activeIn(session));
    const likely = about(glance);
    if (!likely.length) return [];
    const sure = searchableFor(overview, session);
    return recalled(overview, sure.memory === glance.memory ? likely : about(sure));
  });
  const forRules = sumOf(found.filter(({ isRule }) => isRule && step.files.length), sizeOf);
  const limit = Math.min(room, RECALL_LIMITS.step + Math.min(forRules, RECALL_LIMITS.rules));
  return deliverRecalled(session, step.name, () => found, limit);
}

/** Any reason to doubt an item. */
export function remarksOn({ store }: Overview, item: ViewItem, gone: readonly Mention[] | undefined): string[] {
  const { paths = [], was = [] } = item.document.details;
  // As for another branch's item, whose files are not here, and which can't be called outdated for that.
  const isAway = (path: string, i: number): boolean =>
    isOnePlace(path, was[i]) && isRecordable(path) && !spellingOnDisk(store, path);
  const areAllAway = isProjects(item) && paths.length > 0 && paths.every(isAway);
  return [markOf(item) ?? "", gone ? outdatedRemark(gone) : areAllAway ? "its files are gone" : ""].filter(Boolean);
}

export function searchableFor(overview: Overview, session: Session): Searchable {
  return searchableIn(overview, overview.activeIn(session));
}

/** Each is labelled with its id; its kind, unless a decision; its date and thread; and any reason to doubt it. */
export function recalled(overview: Overview, items: readonly ViewItem[]): Recalled[] {
  const outdated = outdatedAmong(overview.records, items, PATIENCE.hook);
  return items.map((item) => {
    const { document, thread, home, state } = item;
    const { id, key, section, details } = document;
    // No rendered diff shows a detail, so it may name only a thread that is there.
    const savedIn = overview.catalog.find(details.thread ?? "")?.id ?? thread.id;
    const facts = [
      id,
      isSectionKey(section) && section !== "decisions" && itemNoun(section),
      details.at?.slice(0, 10),
      section === "constraints" && teammatesMark(item, knownAuthor(overview.records)),
      excerpt(state === "elsewhere" && thread.status !== "abandoned" ? home.id : savedIn, 64),
      ...remarksOn(overview, item, outdated.get(item)),
    ];
    const label = facts.filter(Boolean).join(", ");
    // The label names an abandoned thread already.
    const quote = labelled(document).replace(abandonmentLead(thread), () => `Abandoned "${oneLine(thread.title)}": `);
    return {
      id,
      key,
      thread: overview.keyOf(thread.id),
      quote,
      label,
      isRule: section === "constraints",
    };
  });
}

/** `cause` is what the items are about, in a few words. */
export function deliverRecalled(session: Session, cause: string, find: () => Recalled[], room: number): string {
  const heading = cause === AT_A_PROMPT ? "ThreadMind recalls" : `ThreadMind recalls, about ${cause}`;
  const { delivered } = session;
  // What can't be recorded would come again with every hook.
  if (!session.options.recall || !session.records.isWritable) return "";
  const fresh = guarded(session, find).filter(({ key }) => !delivered.has(key));
  const forRules = sumOf(fresh.filter(({ isRule }) => isRule), sizeOf);
  const left = Math.max(
    RECALL_LIMITS.window - delivered.recalled.characters,
    forRules && forRules + heading.length + 1,
  );
  const { text, shown } = presentRecalled(heading, fresh, Math.min(room, left));
  if (shown.length) delivered.recall(shown, text.length, cause);
  if (!delivered.isStored) return "";
  if (cause === AT_A_PROMPT && wantsReceipt(session, "recall")) giveReceipt(session, shown.filter(({ id }) => id));
  return text;
}

function giveReceipt(session: Session, [first, ...rest]: readonly Recalled[]): void {
  if (!first) return;
  const [lead, end] = [`Recalled ${first.id} `, `${rest.map(({ id }) => `, ${id}`).join("")} · tm:why`];
  const room = Math.max(20, RECEIPT_WIDTH - lead.length - end.length - 2);
  tellUser(session, `${lead}"${excerpt(first.quote, room)}"${end}`);
}

/** A fault in recall must cost a turn nothing else. */
export function guarded<T>({ store }: Session, find: () => T[]): T[] {
  try {
    return find();
  } catch (error) {
    logFailure(store, "recalling", error);
    return [];
  }
}

/** The last one that said anything. */
function latestPrompt({ store, caller, now }: Session): string {
  const journal = new JournalReader(store, now - DAY_MS, now);
  const prompts = journal.entriesIn(caller.session ?? "", { kinds: ["prompt"], latest: 5 });
  return prompts.findLast(({ text }) => !isGoAhead(text))?.text ?? "";
}
