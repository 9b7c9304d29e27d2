import { featureBranchOf } from "../../git/refs.ts";
import { STORED_MARK } from "../../language/framing.ts";
import { isInherited } from "../../markdown/sections.ts";
import { idFor } from "../../model/ids.ts";
import { itemsOf, type Summary } from "../../model/summary.ts";
import { itemsNotIn, removeItems } from "../../model/summary_edits.ts";
import { checkOwner } from "../../model/team.ts";
import { isSameText } from "../../model/text_change.ts";
import { ROOT, type Thread } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { noteSave } from "../../session/turns.ts";
import { workOn } from "../../session/unsaved.ts";
import { masked } from "../../store/secrets.ts";
import { forgetRules } from "../../store/shared_rules.ts";
import { Problem } from "../../util/problem.ts";
import { clip, excerpt, joinLines } from "../../util/text.ts";
import { requireStore } from "../../workspace/access.ts";
import { activate } from "../../workspace/active_thread.ts";
import { describeFiles, fingerprinter } from "../../workspace/described_files.ts";
import { GivenPaths } from "../../workspace/given_paths.ts";
import { soundThread } from "../../workspace/lookup.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { searchableIn } from "../../workspace/views.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Writer, writing } from "../../workspace/writer.ts";
import {
  checkMayDrop,
  droppedItems,
  droppedRemark,
  guardFor,
  keptRemark,
  noteOwnChange,
  quotable,
  quotedItems,
  restoreCommand,
  tellOfLoss,
} from "../revise/revision.ts";
import { startThread } from "../threads/threads.ts";
import { applyEdit, isRewrite, replacedBy, type SaveRequest, writtenBy } from "./edit.ts";
import { type SaveFacts, withItemDetails } from "./item_details.ts";
import { isNamed, removable, supersedable } from "./named_items.ts";
import { lookalikeRemark, pathsRemark, savedLine, supersessionRemark, undoCommand } from "./remarks.ts";

export async function save(caller: Caller, given: SaveRequest): Promise<string> {
  const sanitizer = new Sanitizer();

  const names = (list: readonly string[] = []): string[] => list.map(withoutRemarks).map(masked);
  const request = {
    ...given,
    content: given.content && withoutRemarks(sanitizer.text(given.content, "The text")),
    // A refusal quotes these, and what they name was masked when it was saved.
    remove: names(given.remove),
    supersedes: names(given.supersedes?.filter((name) => name.trim())),
  };
  const { content, remove, supersedes, paths } = request;
  if (!content?.trim() && !remove.length && !paths && !replacedBy(request).length) {
    throw new Problem("There is nothing to save.", "Give the text to add, or an item to remove.");
  }
  if (remove.length || supersedes.length || replacedBy(request).length) {
    checkMayDrop(caller, "remove, supersede, replace or rewrite");
  }
  const written = writtenBy(request);
  const isOfBranch = request.threadId === undefined && itemsOf(written).some(({ section }) => !isInherited(section));
  const branch = isOfBranch ? featureBranchOf(requireStore(caller).here) : undefined;
  const wanted = branch && await idFor(branch);
  return await writing(caller, (writer, session) => {
    const moved = wanted ? moveToBranchThread(writer, session, wanted) : undefined;
    return sanitizer.reply(
      joinLines(moved, saveIn(writer, session, request, written, { isMoved: moved !== undefined })),
    );
  });
}

/** Half-done work must never become the trunk's State. Says what it did, if anything. */
function moveToBranchThread(writer: Writer, session: Session, wanted: string): string | undefined {
  const { workspace } = writer;
  const [branch, active] = [featureBranchOf(workspace.store.here), workspace.threadOf(session)];
  if (!branch || workspace.isLinkedHere(active)) return undefined;
  const existing = workspace.threadOfBranch();
  if (!existing) {
    const { reply } = startThread(writer, session, { title: clip(branch, 200), wanted });
    return `Where work stands belongs to its branch, which had no thread. ${reply.split("\n")[0]}`;
  }
  if (active.id !== ROOT) return undefined;
  activate(workspace, session, existing.id, { carriesWork: true });
  return `Where work stands belongs to its branch, so ${existing.id} is now active.`;
}

function saveIn(writer: Writer, session: Session, request: SaveRequest, written: Summary, { isMoved = false }): string {
  const { workspace, author } = writer;
  const { store, threads, project } = workspace;
  const thread = soundThread(workspace, session, request.threadId);
  if (replacedBy(request).length) checkOwner(project.mode, thread, author, "rewrite it");

  const { view: before, index } = searchableIn(workspace, thread);
  const removed = (request.remove ?? []).flatMap((name) => removable(before, name, request.section));
  const superseded = (request.supersedes ?? []).flatMap((name) => supersedable(before, name, written));
  const { shared = [], stored = [] } = Object.groupBy(
    removed,
    ({ origin }) => origin === "branch" ? "shared" : "stored",
  );
  const byThread = Map.groupBy(stored, (item) => item.thread.id);
  const without = ({ id, summary }: Thread): Summary =>
    removeItems(summary, (item) => isNamed(item, byThread.get(id) ?? []));

  const edited = applyEdit(without(thread), request, guardFor(workspace, session, before, thread));
  const paths = new GivenPaths(store);
  const given = request.paths && paths.all(request.paths);
  const facts: SaveFacts = {
    writer,
    thread,
    request,
    written,
    superseded,
    view: before,
    given,
    edited: workOn(session.state, workspace.keyOf(thread.id))?.edited ?? [],
    fingerprintsOf: fingerprinter(store),
  };
  const summary = withItemDetails(facts, withoutCopies(facts, edited.summary, { isMoved }));
  const others = [...byThread.keys()].filter((id) => id !== thread.id).map((id) => threads.find(id)!);
  const results = [
    commit(writer, session, thread, { ...thread, summary, ...filesOf(facts, summary) }, {
      written,
      replacing: replacedBy(request),
    }),
    ...others.map((other) => commit(writer, session, other, { ...other, summary: without(other) })),
    retractShared(workspace, session, shared),
  ].filter(Boolean);
  noteSave(session, workspace.keyOf(thread.id));

  const after = workspace.view(thread);
  const added = itemsOf(itemsNotIn(summary, thread.summary)).flatMap(({ key }) => after.find(key) ?? []);
  return joinLines(
    ...results.length ? results : [`Nothing new: ${thread.id} already says that.`],
    given && pathsRemark(given, paths),
    keptRemark(edited, before),
    supersessionRemark(session, before, after, () => undoCommand(workspace, thread.id, added)),
    !superseded.length && !session.caller.subagent && lookalikeRemark(added, after, index),
  );
}

/**
 * What the agent was given from a landed thread stays that thread's, so that a revert still takes it out. With
 * `isMoved` the text was meant for the thread above, and may repeat what that has.
 */
function withoutCopies({ thread, request, view }: SaveFacts, summary: Summary, { isMoved = false }): Summary {
  if (request.supersedes?.length || request.threadOnly !== undefined) return summary;
  const own = new Set(itemsOf(thread.summary).map(({ key }) => key));
  const others = view.holding.filter(({ document, home, origin }) =>
    (isMoved || home === view.thread) && isInherited(document.section) && !own.has(document.key) &&
    (origin !== "branch" || isRewrite(request))
  );
  const keys = new Set(others.map(({ document }) => document.key));
  return keys.size ? removeItems(summary, ({ key }) => keys.has(key)) : summary;
}

/** The files of the summary as a whole. A rule with no path is about none. */
function filesOf(
  { writer, thread, request, written, given, edited, fingerprintsOf }: SaveFacts,
  summary: Summary,
): Partial<Thread> {
  const isOnlyRules = written.length > 0 && written.every(({ section }) => section === "constraints");
  if (!given && (isOnlyRules || isSameText(summary, thread.summary))) return {};
  return describeFiles(
    writer.workspace.store,
    thread,
    { given, edited, isRewrite: isRewrite(request) },
    fingerprintsOf,
  );
}

/** Writes one thread, and returns the account of that; "" if it already said all this. */
function commit(
  writer: Writer,
  session: Session,
  before: Thread,
  after: Thread,
  { written = [], replacing }: { written?: Summary; replacing?: readonly string[] } = {},
): string {
  const { workspace } = writer;
  const wrote = writer.put(after, replacing);
  noteOwnChange(workspace, session, before, after.summary, written);
  if (!wrote) return "";
  const dropped = droppedItems(before.summary, after.summary);
  if (dropped.length) tellOfLoss(session, "dropped", dropped, restoreCommand(workspace, before.id));
  return joinLines(savedLine(before, after), wrote, droppedRemark(dropped));
}

function retractShared(workspace: Workspace, session: Session, rules: readonly ViewItem[]): string {
  if (!rules.length) return "";
  // The trunk's replacement of a rule is here only because that rule is listed.
  const listed = new Set(rules);
  for (const rule of listed) for (const older of rule.replaces ?? []) listed.add(older);
  forgetRules(workspace.records, workspace.threads, [...listed].map(({ document }) => document.identity));
  workspace.changed();
  session.delivered.drop(rules.map(({ document }) => document.key));
  tellOfLoss(session, "dropped", rules.map(quotable), "save it again");
  const branches = [...new Set(rules.map(({ source }) => excerpt(source.name)))].join(", ");
  return joinLines(
    `No longer held here. Branch ${branches} still has it, and its merge will bring it:`,
    quotedItems(rules.map(quotable), 1_000),
  );
}

/** An agent that copies an item from its context may copy what we said beside it. */
function withoutRemarks(text: string): string {
  return text.replaceAll(STORED_MARK, "").replace(
    /\s\[(?:not yet merged: from [^\]\n]+|possibly stale: [^\n]{1,200} changed since)\](?=\n|$)/g,
    "",
  );
}
