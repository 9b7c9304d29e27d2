import type { Item } from "../memory/item.ts";
import { itemsNamed, labelled, type Located, locatedIn } from "../memory/naming.ts";
import { lookalikes } from "../memory/resemblance.ts";
import { applyEdit, type Edit, isRewrite, replacedBy, writtenBy } from "../memory/saving.ts";
import { isInherited, isLasting, type SectionKey } from "../memory/sections.ts";
import { itemsOf, type Summary } from "../memory/summary.ts";
import { countItems, itemsNotIn, removeItems } from "../memory/summary_edits.ts";
import { replacementsIn } from "../memory/supersession.ts";
import { checkOwner } from "../memory/team.ts";
import { isSameText } from "../memory/text_change.ts";
import type { Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import type { Session } from "../session/session.ts";
import { workOn } from "../session/unsaved.ts";
import { masked } from "../store/secrets.ts";
import { Problem } from "../util/problem.ts";
import { excerpt, joinLines, plural } from "../util/text.ts";
import { describeFiles, fingerprinter, recordedPaths } from "../workspace/described_files.ts";
import { soundThread } from "../workspace/lookup.ts";
import { Sanitizer } from "../workspace/sanitize.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Writer, writing } from "../workspace/writer.ts";
import { withItemDetails } from "./item_details.ts";
import {
  checkMayDrop,
  droppedItems,
  droppedRemark,
  guardFor,
  keptRemark,
  noteOwnChange,
  quotedItems,
  restoreCommand,
  tellOfLoss,
} from "./revision.ts";

export interface SaveRequest extends Edit {
  threadId?: string;
  /** Each names an item, in the thread or above it, by its text or by a part that only it has. */
  remove?: readonly string[];
  supersedes?: readonly string[];
  paths?: readonly string[];
  threadOnly?: boolean;
}

const MAX_LOOKALIKES = 3;
/** More new items than this are an import, and comparing each with all the rest would only be slow. */
const MAX_COMPARED = 20;
const SAFE_IN_QUOTES = /^[\p{L}\p{M}\p{N} .,:;'()/_-]{1,100}$/u;

export async function save(caller: Caller, given: SaveRequest): Promise<string> {
  const sanitizer = new Sanitizer();

  const names = (list: readonly string[] = []): Promise<string[]> => Promise.all(list.map(masked));
  const request = {
    ...given,
    content: given.content && await sanitizer.text(given.content, "The text"),
    // A refusal quotes these, and what they name was masked when it was saved.
    remove: await names(given.remove),
    supersedes: await names(given.supersedes?.filter((name) => name.trim())),
  };
  const { content, remove, supersedes, paths } = request;
  if (!content?.trim() && !remove.length && !paths && !replacedBy(request).length) {
    throw new Problem("There is nothing to save.", "Give the text to add, or an item to remove.");
  }
  if (remove.length || supersedes.length || replacedBy(request).length) {
    checkMayDrop(caller, "remove, supersede, replace or rewrite");
  }
  return await writing(caller, (writer, session) => sanitizer.reply(saveIn(writer, session, request)));
}

function saveIn(writer: Writer, session: Session, request: SaveRequest): string {
  const { workspace, author } = writer;
  const { store, threads, project } = workspace;
  const thread = soundThread(workspace, session, request.threadId);
  if (replacedBy(request).length) checkOwner(project.mode, thread, author, "rewrite it");
  const chain = threads.chainOf(thread);
  const replacementOf = replacementsIn(chain);
  const written = writtenBy(request);
  const removed = (request.remove ?? []).flatMap((name) => removable(chain, name, request.section));
  const superseded = (request.supersedes ?? []).flatMap((name) => supersedable(chain, name, written));

  const doomed = new Set(removed.map(({ item }) => item));
  const rest = removeItems(thread.summary, (item) => doomed.has(item));
  const edited = applyEdit(rest, request, guardFor(workspace, session, thread));

  const sources = {
    given: request.paths && recordedPaths(store, request.paths),
    edited: workOn(session.state, workspace.keyOf(thread.id))?.edited ?? [],
  };
  const fingerprintsOf = fingerprinter(store);
  const summary = withItemDetails({
    writer,
    thread,
    request,
    written,
    superseded,
    replacementOf,
    fingerprintsOf,
    ...sources,
  }, edited.summary);
  const isOnlyRules = written.length > 0 && written.every(({ section }) => section === "constraints");
  const files = sources.given || (!isOnlyRules && !isSameText(summary, thread.summary))
    ? describeFiles(store, thread, { ...sources, isRewrite: isRewrite(request) }, fingerprintsOf)
    : {};

  const changes = [{ before: thread, after: { ...thread, summary, ...files } }];
  for (const above of new Set(removed.map((found) => found.thread).filter(({ id }) => id !== thread.id))) {
    changes.push({
      before: above,
      after: { ...above, summary: removeItems(above.summary, (item) => doomed.has(item)) },
    });
  }
  const results = changes.flatMap(({ before, after }) => {
    const isOwn = before === thread;
    const wrote = writer.put(after, isOwn ? replacedBy(request) : []);
    noteOwnChange(workspace, session, before, after.summary, isOwn ? written : []);
    const dropped = droppedItems(before.summary, after.summary);
    if (wrote && dropped.length) tellOfLoss(session, "dropped", dropped, restoreCommand(workspace, before.id));
    return wrote ? [savedLine(before, after), wrote, droppedRemark(dropped)] : [];
  });
  session.saved(workspace.keyOf(thread.id));

  const after = threads.chainOf(threads.find(thread.id)!);
  const added = itemsOf(itemsNotIn(summary, thread.summary));
  return joinLines(
    ...results.length ? results : [`Nothing new: ${thread.id} already says that.`],
    keptRemark(edited, replacementOf),
    supersessionRemark(session, chain, after, () => undoCommand(workspace, thread.id, added)),
    !superseded.length && !session.caller.subagent && lookalikeRemark(added, after),
  );
}

/** The thread's own items hide those that it inherits.  */
function removable(chain: readonly Thread[], name: string, section: SectionKey | undefined): Located[] {
  const own = locatedIn(chain.at(-1)!);
  const inherited = chain.slice(0, -1).flatMap(locatedIn).filter(({ item }) => isInherited(item.section));
  const within = (scope: Located[]): Located[] => scope.filter(({ item }) => !section || item.section === section);
  return itemsNamed([within(own), within(inherited)], name);
}

function supersedable(chain: readonly Thread[], name: string, written: Summary): Located[] {
  const own = new Set(itemsOf(written).map(({ key }) => key));
  const replacementOf = replacementsIn(chain);
  const all = chain.flatMap(locatedIn).filter(({ item }) => isInherited(item.section) && !own.has(item.key));
  // The same save twice must find its item the second time too.
  const { current = [], past = [] } = Object.groupBy(all, ({ item }) => replacementOf(item) ? "past" : "current");
  return itemsNamed([current, past], name);
}

function savedLine(before: Thread, after: Thread): string {
  const added = countItems(itemsNotIn(after.summary, before.summary));
  const removed = countItems(itemsNotIn(before.summary, after.summary));
  const counts = [added && `${plural(added, "item")} added`, removed && `${plural(removed, "item")} removed`];
  const detail = counts.filter(Boolean).join(", ");
  return `Saved to ${after.id}${detail && `: ${detail}`}.`;
}

/** Names what has stopped holding because it is replaced, and what holds again because its replacement is gone. */
function supersessionRemark(
  session: Session,
  before: readonly Thread[],
  after: readonly Thread[],
  undo: () => string,
): string {
  const [was, is] = [replacementsIn(before), replacementsIn(after)];
  const replaced = new Set(before.flatMap(({ summary }) => itemsOf(summary)).filter(was).map(({ key }) => key));
  const items = after.flatMap(({ summary }) => itemsOf(summary));
  const superseded = items.filter((item) => is(item) && !replaced.has(item.key));
  const revived = items.filter((item) => !is(item) && replaced.has(item.key));
  session.delivered.drop(superseded.map(({ key }) => key));
  if (superseded.length) tellOfLoss(session, "superseded", superseded, undo());
  return joinLines(
    superseded.length && `Superseded:\n${quotedItems(superseded, 1_000)}`,
    revived.length && `No longer superseded:\n${quotedItems(revived, 500)}`,
  );
}

/** Removing the new item spares whatever is saved later, but needs a name that any shell passes on as it is. */
function undoCommand(workspace: Workspace, thread: string, added: readonly Item[]): string {
  const name = added.length === 1 ? added[0]!.wording : "";
  return SAFE_IN_QUOTES.test(name)
    ? `threadmind save -t ${thread} --remove "${name}"`
    : restoreCommand(workspace, thread);
}

function lookalikeRemark(added: readonly Item[], chain: readonly Thread[]): string {
  const fresh = added.filter(({ section, kind }) => isLasting(section) && kind !== "aside");
  if (!fresh.length || fresh.length > MAX_COMPARED) return "";
  const [keys, replacementOf] = [new Set(added.map(({ key }) => key)), replacementsIn(chain)];
  const others = chain.flatMap(locatedIn)
    .filter(({ item }) => isLasting(item.section) && !keys.has(item.key) && !replacementOf(item));
  const close = lookalikes(fresh, others).slice(0, MAX_LOOKALIKES).map((other) =>
    `- "${excerpt(labelled(other), 200)}"`
  );
  return close.length
    ? joinLines("Similar. Does it supersede one? If so, save it again with `supersedes`:", ...close)
    : "";
}
