import { isInherited, isLasting } from "../markdown/sections.ts";
import type { Document } from "./document.ts";
import { Family } from "./family.ts";
import { shortId } from "./ids.ts";
import { applySupersessions } from "./supersession.ts";
import { isOpen, type ThreadFacts } from "./thread.ts";
import { isLive, type Source, View, type ViewItem } from "./view.ts";

/** Of a thread's abandoned children, the latest few hold in it, so that they aren't retried. */
const MOST_ABANDONED = 5;

/** Decides what holds in a thread of the project among these sources, on a day given as `2026-01-31`. */
export function resolve(sources: readonly Source[], threadId: string, today: string): View {
  const project = sources.find(({ kind }) => kind === "project")!;
  const family = new Family(project.threads, threadId);
  const all: ViewItem[] = [];
  for (const source of sources) {
    for (const { facts, documents } of source.threads) {
      for (const document of documents) {
        const item = placed(document, facts, source, family);
        if (!item) continue;
        if (isLive(item) && (document.details.until?.slice(0, 10) ?? today) < today) item.state = "expired";
        all.push(item);
      }
    }
  }
  applySupersessions(all, (upper, lower) => family.chainOf(lower).includes(upper));
  markCopies(all);
  return new View(family.chain, all);
}

/** Items bear on each other only through these, so some can be resolved without those that they share no name with. */
export function namesBearingOn({ key, identity, formerKeys = [], details }: Document): string[] {
  return [key, identity, ...formerKeys, ...details.supersedes ?? [], ...Object.values(details.aliases ?? {})];
}

/** An item, before supersessions. */
function placed(document: Document, facts: ThreadFacts, source: Source, family: Family): ViewItem | undefined {
  if (source.kind === "project") return placedInTree(document, facts, source, family);
  const thread = source.kind === "branch" ? family.chain[0]! : facts;
  return { document, source, thread, home: thread, origin: source.kind, state: "holds", isShared: true };
}

/** Undefined for the form of a reason that isn't meant for here. */
function placedInTree(document: Document, thread: ThreadFacts, source: Source, family: Family): ViewItem | undefined {
  const { section, details, kind, isReason, standsFor } = document;
  const isInChain = family.chain.includes(thread);
  if (isInChain ? standsFor !== undefined : isReason || kind === "heading") return undefined;

  const isAbandonment = thread.status === "abandoned" && standsFor !== undefined;
  // The reason for abandoning a thread is its parent's to pass on.
  const holder = isAbandonment ? family.parentOf(thread) : thread;
  const isPassedOn = isLasting(section) && !details.threadOnly && !isReason;
  const home = isPassedOn ? family.homeOf(holder) : thread;
  // Nobody is at work on such a question any more, so whoever comes to it next should know of it.
  const isLeftOpen = section === "open-questions" && !isOpen(thread);
  const item: ViewItem = {
    document,
    source,
    thread,
    home,
    origin: home === holder || !isPassedOn ? "thread" : "landed",
    state: family.chain.includes(home) ? "holds" : "elsewhere",
    isShared: (isInherited(section) || isLeftOpen) && !details.threadOnly,
  };

  if (isPassedOn && wasCarried(document, holder)) {
    if (family.hasCopyAbove(holder, document)) item.isCopy = home !== holder;
    else item.state = "withdrawn";
  } else if (family.wasTakenBack(document, thread)) {
    item.state = "withdrawn";
  } else if (details.threadOnly && family.hasOutlived(document, thread)) {
    item.state = "expired";
  } else if (isAbandonment) {
    if (home === holder && !family.latestAbandoned(MOST_ABANDONED).includes(thread)) item.state = "elsewhere";
  } else if (isInChain) {
    if (!isInherited(section) && thread !== family.chain.at(-1)) item.state = "elsewhere";
  } else if (thread.status === "abandoned" && section !== "dead-ends") {
    item.state = "withdrawn";
  }
  return item;
}

function wasCarried({ identity }: Document, { mergedInto, carried }: ThreadFacts): boolean {
  return mergedInto !== undefined && (carried?.includes(shortId(identity)) ?? true);
}

/** What is no thread's own is given once: a thread's own comes first, then the latest to land, then by source. */
function markCopies(all: readonly ViewItem[]): void {
  const holding = all.filter(({ state, isCopy }) => state === "holds" && !isCopy);
  const arrived = holding.filter(({ origin }) => origin !== "thread");
  if (!arrived.length) return;
  const keys = new Set(holding.filter(({ origin }) => origin === "thread").map(({ document }) => document.key));
  const { landed = [], others = [] } = Object.groupBy(arrived, ({ origin }) => origin === "landed" ? origin : "others");
  for (const item of [...landed.reverse(), ...others]) {
    item.isCopy = keys.has(item.document.key);
    keys.add(item.document.key);
  }
}
