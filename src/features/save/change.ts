// Works out what a save makes of one thread. Nothing is written here.
import { isInherited, isLasting, type SectionKey } from "../../markdown/sections.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { mapItems, removeItems } from "../../model/summary_edits.ts";
import { checkOwner, mayRetract, owns } from "../../model/team.ts";
import { isSameText } from "../../model/text_change.ts";
import type { Thread } from "../../model/thread.ts";
import { isBeside, type View, type ViewItem } from "../../model/view.ts";
import type { Session } from "../../session/session.ts";
import { workOn } from "../../session/unsaved.ts";
import { describeFiles, fingerprinter } from "../../workspace/described_files.ts";
import { GivenPaths } from "../../workspace/given_paths.ts";
import type { Writer } from "../../workspace/writer.ts";
import { withoutOutsiders } from "../revise/outsiders.ts";
import { guardFor, keptRemark } from "../revise/revision.ts";
import { withoutCommonFiles } from "./common_files.ts";
import { type Cue, withCue } from "./cues.ts";
import type { Destination } from "./destinations.ts";
import { applyEdit, isRewrite, replacedBy } from "./edit.ts";
import { type SaveFacts, withItemDetails } from "./item_details.ts";
import type { NamesOf } from "./mentioned.ts";
import { isNamed, supersedable } from "./named_items.ts";
import { pastRemark, pathsRemark } from "./remarks.ts";
import { about, type CheckedRequest } from "./request.ts";

/** What all the parts of one save share. */
export interface Saving {
  writer: Writer;
  session: Session;
  /** As things stood before it. */
  view: View;
  /** Whether its text was meant for the thread above the one that it goes to. */
  isMoved: boolean;
  namesOf: NamesOf;
}

export interface Change {
  destination: Destination;
  requests: readonly CheckedRequest[];
  after: Thread;
  /** The sections that are meant to replace whatever another branch puts there. */
  replacing: readonly string[];
  remarks: string[];
  /** What was left out, and why. */
  refusals: string[];
}

const LATEST_ONLY: readonly SectionKey[] = ["state", "next-steps"];

export function changeTo(
  destination: Destination,
  saving: Saving,
  requests: readonly CheckedRequest[],
  { removed, cues }: { removed: readonly ViewItem[]; cues: readonly Cue[] },
): Change {
  const { writer, session, view } = saving;
  const { workspace, author } = writer;
  const { store, project } = workspace;
  const { thread, kind } = destination;
  const isInProject = kind === "project";
  const mode = isInProject ? project.mode : "solo";
  const paths = new GivenPaths(store);
  const shared = {
    writer,
    thread,
    view,
    edited: isInProject
      ? withoutCommonFiles(store, workOn(session.state, workspace.keyOf(thread.id))?.edited ?? [])
      : [],
    fingerprintsOf: isInProject ? fingerprinter(store) : () => new Map<string, string>(),
    namesOf: isInProject ? saving.namesOf : () => undefined,
  };

  const renewed = LATEST_ONLY.filter((section) => requests.some((each) => each.item && each.section === section));
  let summary = removeItems(thread.summary, (item) => {
    const isOutdated = renewed.includes(item.section as SectionKey) && session.delivered.hadWhole(item.key);
    return isNamed(item, removed) || (isOutdated && !session.caller.subagent && mayRetract(mode, thread, author, item));
  });
  summary = mapItems(summary, (item) => withCue(item, cues));
  const emptied = renewed.filter((section) => !itemsOf(summary, section).length && owns(mode, thread, author));

  const remarks: string[] = [];
  const refusals: string[] = [];
  const allFacts = requests.map((request) =>
    about(request, (): SaveFacts => {
      if (replacedBy(request).length) checkOwner(mode, thread, author, "rewrite it");
      const named = request.supersedes.flatMap((name) => supersedable(view, name, request.written, destination));
      // A status, a question or a next step is no record, so it simply goes.
      const { superseded = [], settled = [] } = Object.groupBy(
        named,
        ({ document }) => isInherited(document.section) ? "superseded" : "settled",
      );
      if (settled.length) summary = removeItems(summary, (item) => isNamed(item, settled));
      const edited = applyEdit(summary, request, guardFor(workspace, session, view, thread));
      const given = request.paths && paths.all(request.paths);
      const facts = { ...shared, request, superseded, given };
      const isAimed = !isInProject || (request.for && !isRewrite(request));
      const { summary: own, remark } = isAimed
        ? { summary: edited.summary, remark: "" }
        : withoutOutsiders(view, summary, edited.summary);
      if (remark) refusals.push(remark);
      summary = withItemDetails(facts, isInProject ? withoutCopies(facts, own, saving) : own);
      remarks.push(given ? pathsRemark(given, paths) : "", keptRemark(edited, view), pastRemark(request, writer.now));
      return facts;
    })
  );

  return {
    destination,
    requests,
    after: { ...thread, summary, ...isInProject && filesOf(allFacts, summary) },
    replacing: [...emptied, ...requests.flatMap(replacedBy)],
    remarks: [...new Set(remarks)],
    refusals,
  };
}

/**
 * What the agent was given from a landed thread stays that thread's, so that a revert still takes it out. Text that was
 * not aimed at this thread may repeat what those above it have.
 */
function withoutCopies({ thread, request, view }: SaveFacts, summary: Summary, { isMoved }: Saving): Summary {
  const statesReach = request.threadOnly !== undefined && request.for !== "team";
  if (request.supersedes.length || statesReach || request.until) return summary;
  const isUnaimed = isMoved || request.item !== undefined;
  const own = new Set(itemsOf(thread.summary).map(({ key }) => key));
  const written = new Set(itemsOf(request.written).map(({ key }) => key));
  const copies = view.holding.filter((item) => {
    const { document: { key, section }, home, origin } = item;
    return (isUnaimed || home === view.thread) && isInherited(section) && written.has(key) && !own.has(key) &&
      !isBeside(item) && (origin !== "branch" || isRewrite(request));
  });
  const keys = new Set(copies.map(({ document }) => document.key));
  return keys.size ? removeItems(summary, ({ key }) => keys.has(key)) : summary;
}

/** The files of the summary as a whole. A rule with no path is about none. */
function filesOf(all: readonly SaveFacts[], summary: Summary): Partial<Thread> {
  if (!all.length) return {};
  const { writer, thread, request, given, edited, fingerprintsOf } = all[0]!;
  // The paths of one of several items are its own.
  const stated = request.item ? undefined : given;
  const written = all.flatMap((facts) => facts.request.written);
  const isOnlyRules = written.length > 0 && written.every(({ section }) => section === "constraints");
  // Lasting items have their own files, and the summary's bear only on its State.
  if (request.item && itemsOf(summary).every(({ section }) => isLasting(section))) return {};
  if (!stated && (isOnlyRules || isSameText(summary, thread.summary))) return {};
  const renewsState = all.some(({ request }) =>
    replacedBy(request).includes("state") || (request.item && request.section === "state")
  );
  const described = { given: stated, edited, isRewrite: renewsState };
  return describeFiles(writer.workspace.store, thread, described, fingerprintsOf);
}
