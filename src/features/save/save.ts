import { deliverOwedAfterMove } from "../../context/owed.ts";
import { featureBranchOf } from "../../git/refs.ts";
import { isLasting } from "../../markdown/sections.ts";
import { audienceOfMemory, isPersonal, MEMORY_FOR } from "../../model/audience.ts";
import { idFor } from "../../model/ids.ts";
import { itemsOf } from "../../model/summary.ts";
import { itemsNotIn } from "../../model/summary_edits.ts";
import { ROOT } from "../../model/thread.ts";
import type { ViewItem } from "../../model/view.ts";
import type { Caller } from "../../session/caller.ts";
import type { Session } from "../../session/session.ts";
import { noteSave } from "../../session/turns.ts";
import { Problem } from "../../util/problem.ts";
import { joinLines } from "../../util/text.ts";
import { NoProject, requireStore, storeOf } from "../../workspace/access.ts";
import { factsNamed } from "../../workspace/lookup.ts";
import { type PersonalWriter, withPersonalWriter } from "../../workspace/personal.ts";
import { Sanitizer } from "../../workspace/sanitize.ts";
import { searchableIn } from "../../workspace/views.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { writing } from "../../workspace/writer.ts";
import { droppedItems, droppedRemark, noteOwnChange, quotable, quotedItems, tellOfLoss } from "../revise/revision.ts";
import { isForBranch, moveToBranchThread } from "./branch_thread.ts";
import { type Change, changeTo, type Saving } from "./change.ts";
import { checkRemark } from "./check_remark.ts";
import { cuesIn } from "./cues.ts";
import { destinationNamed } from "./destinations.ts";
import { checkMaySaveEverywhere, showSaveEverywhere } from "./everywhere.ts";
import { lookUpMentions } from "./mentioned.ts";
import { removable } from "./named_items.ts";
import { giveReceipt } from "./receipt.ts";
import { lookalikeRemark, savedLine, supersessionRemark, UNDO } from "./remarks.ts";
import { about, checked, type CheckedRequest, type SaveRequest } from "./request.ts";
import { stopSharing } from "./shared_rules.ts";
import { makeUndoable } from "./undoable.ts";

/** Makes all of these changes or none, with one write to each thread. At most one names a thread. */
export async function save(caller: Caller, ...given: SaveRequest[]): Promise<string> {
  const sanitizer = new Sanitizer();
  const requests = given.map((request) => about(request, () => checked(caller, sanitizer, request)));
  const branch = requests.some(isForBranch) ? featureBranchOf(requireStore(caller).here) : undefined;
  const wanted = branch && await idFor(branch);
  const needsProject = requests.some((request) => !isPersonal(request.for) && !onlyNames(request));
  const forProject = requests.filter((request) => !isPersonal(request.for)).flatMap(({ written }) => written);
  const namesOf = lookUpMentions(storeOf(caller), forProject);
  const reply = await writing(caller, (writer, session) => {
    for (const request of requests) about(request, () => checkMaySaveEverywhere(session, request));
    const moved = wanted ? moveToBranchThread(writer, session, requests, wanted) : undefined;
    const facts = { isMoved: moved !== undefined, namesOf };
    const reply = withPersonalWriter(writer, (personal) => saveIn(personal, session, requests, facts));
    return joinLines(
      sanitizer.reply(joinLines(moved, reply)),
      moved && deliverOwedAfterMove(writer.workspace, session),
    );
  }, { needsProject });
  return joinLines(reply, ...requests.map((request) => checkRemark(caller, request)));
}

function saveIn(
  personal: PersonalWriter,
  session: Session,
  requests: readonly CheckedRequest[],
  facts: Pick<Saving, "isMoved" | "namesOf">,
): string {
  const writer = personal.beside;
  const { workspace } = writer;
  const thread = factsNamed(workspace, session, requests[0]!.threadId);
  const { view: before, index } = searchableIn(workspace, thread).memory;
  if (workspace.project.isAbsent && !before.items.length && requests.every(onlyNames)) throw new NoProject();
  const saving: Saving = { writer, session, view: before, ...facts };

  const removed = requests.flatMap((request) => request.remove.flatMap((name) => removable(before, name, request)));
  const { shared = [], stored = [] } = Object.groupBy(
    removed,
    ({ origin }) => origin === "branch" ? "shared" : "stored",
  );
  const removedFrom = Map.groupBy(stored, (item) => item.thread.id);
  const cuesFor = Map.groupBy(
    requests.flatMap((request) => about(request, () => cuesIn(before, request))),
    ({ item }) => item.thread.id,
  );
  const requestsFor = Map.groupBy(
    requests.filter(({ cueFor }) => !cueFor),
    (request) => destinationOf(request, thread.id, session),
  );
  // The conversation's record can't be put back, so it is written last.
  const isLast = (id: string): number => Number(id === MEMORY_FOR.task);
  const changed = new Set([...requestsFor.keys(), ...removedFrom.keys(), ...cuesFor.keys()]);
  const changes = [...changed].sort((a, b) => isLast(a) - isLast(b)).map((id) => {
    const toStored = { removed: removedFrom.get(id) ?? [], cues: cuesFor.get(id) ?? [] };
    return changeTo(destinationNamed(personal, session, id), saving, requestsFor.get(id) ?? [], toStored);
  });

  const written = changes.map(({ destination, after, replacing }) => destination.put(after, replacing));
  const made = changes.filter((_, i) => written[i] !== undefined)
    .map(({ destination, after }) => ({ before: destination.thread, after }));
  makeUndoable(personal, session, made);
  giveReceipt(session, made);
  const results = [
    ...changes.map((change, i) => accountOf(saving, change, written[i])),
    retractShared(workspace, session, shared),
    ...changes.flatMap(({ refusals }) => refusals),
  ].filter(Boolean);
  noteSave(session, requestsFor.has(thread.id) ? workspace.keyOf(thread.id) : undefined);

  const after = workspace.view(thread);
  const added = changes.flatMap((change) =>
    itemsOf(itemsNotIn(change.after.summary, change.destination.thread.summary))
  )
    .flatMap(({ key }) => after.find(key) ?? []);
  const supersedes = requests.some(({ supersedes }) => supersedes.length);
  return joinLines(
    ...results.length ? results : [`Nothing new: ${changes[0]!.after.id} already says that.`],
    ...changes.flatMap(({ remarks }) => remarks),
    supersessionRemark(session, before, after),
    !supersedes && !session.caller.subagent && lookalikeRemark(added, after, index),
  );
}

/** Whether it is only about stored items, wherever those are. */
function onlyNames({ content, remove, paths, replaceSection, cueFor }: CheckedRequest): boolean {
  return Boolean(cueFor) || (remove.length > 0 && !content?.trim() && !paths && !replaceSection);
}

/** The id of the thread or the memory that a request adds to. */
function destinationOf(request: CheckedRequest, thread: string, { caller }: Session): string {
  const { for: audience, threadOnly, threadId, section, replaceSection } = request;
  if (isPersonal(audience)) return MEMORY_FOR[audience];
  // As released, a script's thread-only item goes to the root.
  const isForTask = audience === "task" ||
    (threadOnly && caller.isHooked && isLasting(section ?? "") && !replaceSection);
  if (!isForTask || thread !== ROOT || threadId !== undefined) return thread;
  if (caller.subagent) {
    throw new Problem("A subagent's item for the task would end with it. Nothing was saved.", "Report it instead.");
  }
  if (caller.session) return MEMORY_FOR.task;
  throw new Problem(
    "An item for a task ends with its thread, and main never ends. Nothing was saved.",
    "Start a thread with `thread_create`, or give the item a last day with --until.",
  );
}

/** Records what the agent now knows of a change that has been written, and says what it was; "" if there was none. */
function accountOf({ writer, session }: Saving, change: Change, wrote: string | undefined): string {
  const { destination, requests, after } = change;
  const before = destination.thread;
  const isOfItems = requests.some(({ item }) => item);
  const written = requests.flatMap((request) => request.written);
  noteOwnChange(writer.workspace, session, before, after.summary, written, { mayBeBlind: !isOfItems });
  if (wrote === undefined) return "";
  if (before.id === MEMORY_FOR["me-everywhere"]) showSaveEverywhere(session, before.summary, after.summary);
  // It knows that a status replaces the one before.
  const dropped = isOfItems ? [] : droppedItems(before.summary, after.summary);
  if (dropped.length) tellOfLoss(session, "dropped", dropped, UNDO);
  return joinLines(savedLine(before, after), wrote, droppedRemark(dropped, audienceOfMemory(before.id)));
}

function retractShared(workspace: Workspace, session: Session, rules: readonly ViewItem[]): string {
  if (!rules.length) return "";
  const remark = stopSharing(workspace, rules);
  session.delivered.drop(rules.map(({ document }) => document.key));
  tellOfLoss(session, "dropped", rules.map(quotable), "save it again");
  return joinLines(`${remark}:`, quotedItems(rules.map(quotable), 1_000));
}
