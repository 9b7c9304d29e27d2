import { basename } from "pathe";
import { isSectionKey, itemNoun } from "../markdown/sections.ts";
import { labelled } from "../model/document.ts";
import { isOnePlace } from "../model/item_paths.ts";
import { abandonmentLead } from "../model/thread.ts";
import { isProjects, markOf, type ViewItem } from "../model/view.ts";
import { HANDOFF_LIFETIME_MS } from "../session/handoff/trail.ts";
import type { ShellCommand } from "../session/journal/entries.ts";
import { JournalReader } from "../session/journal/reader.ts";
import type { Session } from "../session/session.ts";
import { logFailure } from "../store/failures.ts";
import { clip, digest, excerpt, listWithin, oneLine } from "../util/text.ts";
import { DAY_MS, dayOf } from "../util/time.ts";
import { rankItems, relevant } from "../view/rank.ts";
import { recallForFailure, recallForFiles, recallForText, type Searchable } from "../view/recall.ts";
import { Index, segmentFor } from "../view/segment.ts";
import { isRecordable, spellingOnDisk } from "../workspace/checkout_paths.ts";
import { Overview } from "../workspace/overview.ts";
import { glanceAt, searchableIn } from "../workspace/views.ts";
import { presentRecalled, type Recalled } from "./presenting.ts";

export const RECALL_LIMITS = { prompt: 2_000, file: 1_000, failure: 1_000, subagent: 4_000, window: 20_000 };
/** Asking again must not dig up ever weaker matches, until the window's share is spent on one subject. */
export const MOST_CONSIDERED = 14;

/** `room` is what the hook has left. Each of these returns "" when there is nothing new to say. */
export function recallOnPrompt(overview: Overview, session: Session, prompt: string, room: number): string {
  const find = (): Recalled[] => [
    ...wordsAbout(overview, session, prompt),
    ...recalled(overview, recallForText(memoryOf(overview, session), prompt)),
  ];
  return deliverRecalled(session, "ThreadMind recalls", find, Math.min(room, RECALL_LIMITS.prompt));
}

export function recallOnFiles(overview: Overview, session: Session, files: readonly string[], room: number): string {
  const about = (memory: Searchable): ViewItem[] => recallForFiles(memory, files, () => latestPrompt(session));
  // Most files recall nothing, and with hundreds of threads, making sure would be most of the hook's time.
  const find = (): Recalled[] =>
    recallForFiles(glanceAt(overview, overview.activeIn(session)), files, () => "").length
      ? recalled(overview, about(memoryOf(overview, session)))
      : [];
  const heading = `ThreadMind recalls, about ${listWithin(files.map((file) => excerpt(basename(file), 60)), 80)}`;
  return deliverRecalled(session, heading, find, Math.min(room, RECALL_LIMITS.file));
}

export function recallOnFailure(
  overview: Overview,
  session: Session,
  { text, error = "" }: ShellCommand,
  room: number,
): string {
  const find = (): Recalled[] => recalled(overview, recallForFailure(memoryOf(overview, session), text, error));
  return deliverRecalled(
    session,
    "ThreadMind recalls, about this failure",
    find,
    Math.min(room, RECALL_LIMITS.failure),
  );
}

/** Any reason to doubt an item. */
export function remarksOn({ store }: Overview, item: ViewItem): string[] {
  const { paths = [], was = [] } = item.document.details;
  const isGone = (path: string, i: number): boolean =>
    isOnePlace(path, was[i]) && isRecordable(path) && !spellingOnDisk(store, path);
  const areAllGone = isProjects(item) && paths.length > 0 && paths.every(isGone);
  return [markOf(item) ?? "", areAllGone ? "its files are gone" : ""].filter(Boolean);
}

export function memoryOf(overview: Overview, session: Session): Searchable {
  return searchableIn(overview, overview.activeIn(session));
}

/** Each is labelled with its kind, unless a decision; its date and thread; and any reason to doubt it. */
export function recalled(overview: Overview, items: readonly ViewItem[]): Recalled[] {
  return items.slice(0, MOST_CONSIDERED).map((item) => {
    const { document, thread, home, state } = item;
    const { key, section, details } = document;
    // No rendered diff shows a detail, so it may name only a thread that is there.
    const savedIn = overview.catalog.find(details.thread ?? "")?.id ?? thread.id;
    const facts = [
      isSectionKey(section) && section !== "decisions" && itemNoun(section),
      details.at?.slice(0, 10),
      excerpt(state === "elsewhere" && thread.status !== "abandoned" ? home.id : savedIn, 64),
      ...remarksOn(overview, item),
    ];
    const label = facts.filter(Boolean).join(", ");
    // The label names an abandoned thread already.
    const quote = labelled(document).replace(abandonmentLead(thread), () => `Abandoned "${oneLine(thread.title)}": `);
    return {
      key,
      thread: overview.keyOf(thread.id),
      quote,
      label,
      isRule: section === "constraints",
    };
  });
}

export function deliverRecalled(session: Session, heading: string, find: () => Recalled[], room: number): string {
  const { delivered } = session;
  // What can't be recorded would come again with every hook.
  if (!session.options.recall || !session.records.isWritable) return "";
  const limit = Math.min(room, RECALL_LIMITS.window - delivered.recalled.characters);
  if (limit <= heading.length) return "";

  const fresh = guarded(session, find).filter(({ key }) => !delivered.has(key));
  const { text, shown } = presentRecalled(heading, fresh, limit);
  if (shown.length) delivered.recall(shown, text.length);
  return delivered.isStored ? text : "";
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

/** Of the user's words that there was no room for, the best two on a prompt's subject. They belong to no thread. */
function wordsAbout(overview: Overview, { delivered, now, options }: Session, prompt: string): Recalled[] {
  const words = (options.journal ? delivered.leftOut() : [])
    .filter(({ at, thread }) => now - at < HANDOFF_LIFETIME_MS && overview.isOpen(thread));
  if (!words.length) return [];
  const hits = relevant(rankItems(new Index([segmentFor(words, ({ text }) => text)]), prompt));
  return hits.slice(0, 2).map(({ content: { at, text } }) => {
    return {
      key: digest(`\n${oneLine(text)}`),
      thread: "",
      quote: oneLine(text),
      label: `${dayOf(at)}, the user said`,
    };
  });
}

function latestPrompt({ store, caller, now }: Session): string {
  const entries = new JournalReader(store, now - DAY_MS, now).entriesIn(caller.session ?? "", {
    kinds: ["prompt"],
    latest: 3,
  });
  return entries.slice(-3).reverse().map(({ text }) => clip(text, 1_000)).join("\n");
}
