import { basename, join } from "pathe";
import { isSectionKey, itemNoun } from "../markdown/sections.ts";
import { abandonmentLead } from "../model/carrying.ts";
import { labelled } from "../model/document.ts";
import { markOf, type ViewItem } from "../model/view.ts";
import { HANDOFF_LIFETIME_MS } from "../session/handoff/trail.ts";
import type { ShellCommand } from "../session/journal/entries.ts";
import { JournalReader } from "../session/journal/reader.ts";
import type { Session } from "../session/session.ts";
import { logFailure } from "../store/failures.ts";
import { unitBudget } from "../util/budget.ts";
import { statOf } from "../util/files.ts";
import { clip, digest, excerpt, joinParagraphs, listWithin, oneLine } from "../util/text.ts";
import { DAY_MS, dayOf } from "../util/time.ts";
import { rankItems, relevant } from "../view/rank.ts";
import { recallForFailure, recallForFiles, recallForText, type Searchable } from "../view/recall.ts";
import { Index, segmentFor } from "../view/segment.ts";
import { isRecordable } from "../workspace/described_files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { deliveriesOf } from "./deliver.ts";
import { outlineOf } from "./outline.ts";
import { presentRecalled, type Recalled } from "./presenting.ts";
import { renderContext } from "./render.ts";

// Loaded only by the hooks that recall: its word lists are of no use to the others.

const LIMITS = { prompt: 2_000, file: 1_000, failure: 1_000, subagent: 4_000, window: 20_000 };
/** Of a subagent's share, what is kept for the items about its task when the rules would fill it all. */
const FOR_THE_TASK = 1_500;
const MAX_DELEGATED = 12;
/** Asking again must not dig up ever weaker matches, until the window's share is spent on one subject. */
export const MOST_CONSIDERED = 14;

/** `room` is what the hook has left. Each of these returns "" when there is nothing new to say. */
export function recallOnPrompt(workspace: Workspace, session: Session, prompt: string, room: number): string {
  const find = (): Recalled[] => [
    ...wordsAbout(workspace, session, prompt),
    ...recalled(workspace, recallForText(memoryOf(workspace, session), prompt)),
  ];
  return deliver(session, "ThreadMind recalls", find, Math.min(room, LIMITS.prompt));
}

export function recallOnFiles(workspace: Workspace, session: Session, files: readonly string[], room: number): string {
  const find = (): Recalled[] =>
    recalled(workspace, recallForFiles(memoryOf(workspace, session), files, () => latestPrompt(session)));
  const heading = `ThreadMind recalls, about ${listWithin(files.map((file) => excerpt(basename(file), 60)), 80)}`;
  return deliver(session, heading, find, Math.min(room, LIMITS.file));
}

export function recallOnFailure(
  workspace: Workspace,
  session: Session,
  { text, error = "" }: ShellCommand,
  room: number,
): string {
  const find = (): Recalled[] => recalled(workspace, recallForFailure(memoryOf(workspace, session), text, error));
  return deliver(session, "ThreadMind recalls, about this failure", find, Math.min(room, LIMITS.failure));
}

/** The keys of the items about a task. They are kept for the subagent's start, which doesn't say what its task is. */
export function itemsForTask(workspace: Workspace, session: Session, task: string): string[] {
  if (!session.options.recall) return [];
  const items = guarded(session, () => recallForText(memoryOf(workspace, session), task));
  return items.slice(0, MAX_DELEGATED).map(({ document }) => document.key);
}

/** A subagent has none of its parent's context: it gets the rules, and the items about its task. */
export function briefSubagent(workspace: Workspace, session: Session, keys: readonly string[], room: number): string {
  const limit = Math.min(room, LIMITS.subagent);
  const view = workspace.view(workspace.activeIn(session));
  const outline = outlineOf(workspace.project, view);
  const entries = outline.entries.filter(({ tier }) => tier === "rule");
  const { text, kept } = renderContext(
    { ...outline, entries },
    unitBudget(keys.length ? limit - FOR_THE_TASK : limit),
    {
      lead: ["ThreadMind: these rules hold in this project."],
      update: { limit: 0 },
    },
  );
  const rules = entries.length ? text : "";
  session.delivered.add(deliveriesOf(workspace, kept));
  const find = (): Recalled[] => recalled(workspace, keys.flatMap((key) => view.recallable(key) ?? []));
  return joinParagraphs(rules, deliver(session, "ThreadMind recalls, about this task", find, limit - rules.length - 2));
}

/** Any reason to doubt an item. */
export function remarksOn({ store }: Workspace, item: ViewItem): string[] {
  const { paths = [] } = item.document.details;
  const isGone = (path: string): boolean =>
    !/[*?{]/.test(path) && isRecordable(path) && !statOf(join(store.checkout, path));
  return [markOf(item) ?? "", paths.length && paths.every(isGone) ? "its files are gone" : ""].filter(Boolean);
}

function memoryOf(workspace: Workspace, session: Session): Searchable {
  return workspace.searchable(workspace.activeIn(session));
}

/** Each is labelled with its kind, unless a decision; its date and thread; and any reason to doubt it. */
function recalled(workspace: Workspace, items: readonly ViewItem[]): Recalled[] {
  return items.slice(0, MOST_CONSIDERED).map((item) => {
    const { document, thread, home, state } = item;
    const { key, section, details } = document;
    const facts = [
      isSectionKey(section) && section !== "decisions" && itemNoun(section),
      details.at?.slice(0, 10),
      excerpt(state === "elsewhere" && thread.status !== "abandoned" ? home.id : details.thread ?? thread.id, 64),
      ...remarksOn(workspace, item),
    ];
    const label = facts.filter(Boolean).join(", ");
    // The label names an abandoned thread already.
    const quote = labelled(document).replace(abandonmentLead(thread), () => `Abandoned "${oneLine(thread.title)}": `);
    return {
      key,
      thread: workspace.keyOf(thread.id),
      quote,
      label,
      isRule: section === "constraints",
    };
  });
}

function deliver(session: Session, heading: string, find: () => Recalled[], room: number): string {
  const { delivered } = session;
  // What can't be recorded would come again with every hook.
  if (!session.options.recall || !session.records.isWritable) return "";
  const limit = Math.min(room, LIMITS.window - delivered.recalled.characters);
  if (limit <= heading.length) return "";

  const fresh = guarded(session, find).filter(({ key }) => !delivered.has(key));
  const { text, shown } = presentRecalled(heading, fresh, limit);
  if (shown.length) delivered.recall(shown, text.length);
  return delivered.isStored ? text : "";
}

/** A fault in recall must cost a turn nothing else. */
function guarded<T>({ store }: Session, find: () => T[]): T[] {
  try {
    return find();
  } catch (error) {
    logFailure(store, "recalling", error);
    return [];
  }
}

/** Of the user's words that there was no room for, the best two on a prompt's subject. They belong to no thread. */
function wordsAbout(workspace: Workspace, { delivered, now, options }: Session, prompt: string): Recalled[] {
  const words = (options.journal ? delivered.leftOut() : [])
    .filter(({ at, thread }) => now - at < HANDOFF_LIFETIME_MS && workspace.isOpen(thread));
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
