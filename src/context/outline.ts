import { forModel, markedAsStored } from "../language/framing.ts";
import type { Details } from "../markdown/details.ts";
import { isInherited, SECTION_KEYS } from "../markdown/sections.ts";
import { wordingOf } from "../markdown/wording.ts";
import { isGeneralRule, wordingIn } from "../model/document.ts";
import { abandonmentLead, type Project, type ThreadFacts } from "../model/thread.ts";
import { markOf, type View, type ViewItem } from "../model/view.ts";
import { clip, compare, digest, excerpt, linesOf, oneLine } from "../util/text.ts";
import { type EntryItem, layOut, type Outline, type OutlineEntry, SYSTEM_TITLE } from "./render.ts";

const QUOTE = 120;
const ABANDONED = "## Abandoned (do not retry)";

/** What holds, laid out as a context. `only` picks the items that the agent lacks, by their keys. */
export function outlineOf(project: Project, view: View, only?: (key: string) => boolean): Outline {
  const { chain, thread: active } = view;
  const byHome = Map.groupBy(view.all.filter(({ state, isCopy }) => state === "holds" && !isCopy), ({ home }) => home);
  // From the widest to the nearest: what is included, the chain, and what is private.
  const { included = [], personal = [] } = Object.groupBy(
    [...byHome.keys()].filter((home) => !chain.includes(home)),
    (home) => byHome.get(home)![0]!.origin === "included" ? "included" : "personal",
  );
  const titles = [...included.map(titleOfMemory), ...titlesOf(chain), ...personal.map(titleOfMemory)];
  const ofThreads = [...included, ...chain, ...personal].map((thread, i) =>
    entriesIn(thread, titles[i]!, byHome.get(thread) ?? [], thread === active)
  );

  // The nearest thread and the newest come first. However new or many they are, imported items come last.
  const ranked = ofThreads.toReversed().flatMap(newestFirst);
  const { own = [], imported = [] } = Object.groupBy(ranked, ({ details }) => details.source ? "imported" : "own");
  for (const [rank, { entry }] of [...own, ...imported].entries()) entry.rank = rank;

  const wider = [...included, chain[0]!, ...chain.slice(0, -1)].map(({ id }) => id);
  for (const { entry } of ranked) {
    const isRecord = ["decisions", "dead-ends"].includes(entry.item?.section ?? "") && entry.headings[1] !== ABANDONED;
    if (isRecord && wider.includes(entry.source)) entry.isBackground = true;
  }

  const entries = [...systemEntries(project), ...ofThreads.flat().map(({ entry }) => entry)];
  return {
    place: `project ${project.id}, thread ${active.id}${active.status === "active" ? "" : ` [${active.status}]`}`,
    notices: [],
    titles,
    activeTitle: titles[included.length + chain.length - 1]!,
    entries: only ? entries.filter(({ item }) => item && only(item.key)) : entries,
  };
}

/** Some items under their own headings, outside any context. */
export function layOutAlone(items: readonly ViewItem[]): { text: string; items: EntryItem[] } {
  const entries = items.map((item) => entryOf(item, item.document.text, ["", ...item.document.headings]));
  const text = layOut(entries, new Map(entries.map((entry) => [entry, entry.text]))).trimStart();
  return { text, items: entries.flatMap(({ item }) => item ?? []) };
}

/** A line about a thread as a whole, to stand under its title. */
export function remarkOnThread(thread: string, title: string, text: string): OutlineEntry {
  return { text, headings: [title], tier: "state", rank: -1, source: thread };
}

export function withRemark(text: string, remark: string | undefined): string {
  return remark ? `${text}${text.includes("\n") ? "\n  " : " "}[${remark}]` : text;
}

interface Detailed {
  entry: OutlineEntry;
  details: Details;
}

/** Two threads of a chain may have the same title, but not the same heading. */
function titlesOf(chain: readonly ThreadFacts[]): string[] {
  return chain.map(({ id, title }, i) => {
    const isRepeated = chain.slice(0, i).some((above) => above.title === title);
    const ending = i === chain.length - 1 ? " (active)" : isRepeated ? ` (${id})` : "";
    return `## Thread: ${forModel(oneLine(title))}${ending}`;
  });
}

function titleOfMemory({ id }: ThreadFacts): string {
  return `## ${id[0]!.toUpperCase()}${id.slice(1)}`;
}

function entriesIn(thread: ThreadFacts, title: string, items: readonly ViewItem[], isActive: boolean): Detailed[] {
  const isOfChild = (item: ViewItem): boolean => item.origin === "thread" && item.thread !== thread;
  const { abandoned = [], rest = [] } = Object.groupBy(items, (item) => isOfChild(item) ? "abandoned" : "rest");
  const isEmpty = isActive && !thread.hasSummary && !rest.length;
  const isLost = thread.isDamaged && !thread.hasSummary;
  const remark = isLost ? "(Not loaded: its file is damaged.)" : isEmpty && "(No summary yet.)";
  const detailed = (item: ViewItem, text: string, headings: readonly string[]): Detailed => ({
    entry: entryOf(item, text, [title, ...headings]),
    details: item.document.details,
  });
  return [
    ...remark ? [{ entry: remarkOnThread(thread.id, title, remark), details: {} }] : [],
    ...inShownOrder(rest).map((item) =>
      detailed(item, withRemark(item.document.text, markOf(item)), item.document.headings)
    ),
    ...abandoned.map((item) => detailed(item, `- ${item.thread.id}: ${excerpt(reasonIn(item), 300)}`, [ABANDONED]))
      .reverse(),
  ];
}

function entryOf({ document, home }: ViewItem, text: string, headings: readonly string[]): OutlineEntry {
  const { key, section, kind } = document;
  const tier = isGeneralRule(document) ? "rule" : isInherited(section) ? "other" : "state";
  const quote = clip(wordingOf(document.text.slice(0, 2 * QUOTE).trimStart()), QUOTE);
  const item = kind === "heading" ? undefined : { key, thread: home.id, section, quote };
  return { text, headings, tier, rank: 0, source: home.id, item };
}

function reasonIn({ document, thread }: ViewItem): string {
  return wordingIn(document).replace(abandonmentLead(thread), "");
}

/** What has landed, or is another branch's, goes after the thread's own under the same headings. */
function inShownOrder(items: readonly ViewItem[]): ViewItem[] {
  const { own = [], arrived = [] } = Object.groupBy(items, ({ origin }) => origin === "thread" ? "own" : "arrived");
  const trailOf = ({ document }: ViewItem): string => document.headings.join("\n");
  const rankOf = ({ document }: ViewItem): number => (SECTION_KEYS as readonly string[]).indexOf(document.section);
  let shown = own;
  for (const [trail, group] of Map.groupBy(arrived, trailOf)) {
    const { section, headings } = group[0]!.document;
    const places = [
      shown.findLastIndex((item) => trailOf(item) === trail),
      headings.length > 1 ? shown.findLastIndex(({ document }) => document.section === section) : -1,
      shown.findLastIndex((item) => rankOf(item) < rankOf(group[0]!)),
    ];
    const at = (places.find((place) => place >= 0) ?? -1) + 1;
    shown = [...shown.slice(0, at), ...group, ...shown.slice(at)];
  }
  return shown;
}

/** An undated item is as new as the dated one before it in its section, and otherwise goes by its place in the file. */
function newestFirst(entries: readonly Detailed[]): Detailed[] {
  const latest = new Map<string | undefined, string>();
  const dated = entries.map((each) => {
    const section = each.entry.item?.section;
    latest.set(section, each.details.at ?? latest.get(section) ?? "");
    return { each, at: latest.get(section)! };
  });
  return dated.reverse().sort((a, b) => compare(b.at, a.at)).map(({ each }) => each);
}

/** Each paragraph has a key, so that it too is delivered once. */
function systemEntries({ systemContext }: Project): OutlineEntry[] {
  const paragraphs = linesOf(systemContext.trim()).join("\n").split(/\n{2,}/).filter(Boolean);
  return paragraphs.map((paragraph, rank) => {
    // A diff shows JSON as it is, comments and all.
    const text = markedAsStored(forModel(paragraph));
    const item = {
      key: digest(`system\n${wordingOf(text)}`),
      thread: "",
      section: "system",
      quote: excerpt(text, QUOTE),
    };
    return { text, headings: [SYSTEM_TITLE], tier: "system", rank, source: "the system context", item };
  });
}
