import { isUntracked } from "../git/tracking.ts";
import { conflictLine } from "../memory/conflict.ts";
import { checkSize } from "../memory/limits.ts";
import { Problem } from "../memory/problem.ts";
import { renderSummary } from "../memory/summary.ts";
import { joinLines } from "../memory/text.ts";
import type { Thread } from "../memory/thread.ts";
import type { Caller } from "../session/caller.ts";
import { authorOf } from "../store/author.ts";
import { ensureIgnores } from "../store/config.ts";
import { readRaw, removeStored, writeStored } from "../store/files.ts";
import { keepVersion } from "../store/history.ts";
import { shownPath } from "../store/locate.ts";
import { migrate } from "../store/migrate.ts";
import { expireHourly } from "../store/retention.ts";
import { renderThread } from "../store/thread_file.ts";
import { inStore, requireStore } from "./open.ts";
import type { Scope } from "./scope.ts";

/** The one way in which an operation changes a thread. */
export class Writer {
  readonly now: string = new Date().toISOString();
  /** What the reply should say besides the operation's own result. */
  readonly remarks: string[] = [];
  #isPrepared = false;

  constructor(readonly scope: Scope, readonly author: string) {}

  /** Writes a new or changed thread, and returns a line that names the file; undefined if nothing differs. */
  put(thread: Thread): string | undefined {
    const before = this.scope.threads.find(thread.id);
    if (before && !before.damage && renderThread(before) === renderThread(thread)) return undefined;
    checkSummary(thread, before);
    this.#prepare();
    const { store, threads, catalog, project } = this.scope;
    const path = threads.pathOf(thread.id);
    const text = renderThread({ ...thread, updatedAt: this.now });
    this.#keep(thread.id);
    keepVersion(store, project.id, thread.id, text);
    catalog.across([thread.id], () => writeStored(store, path, text));
    const isNew = store.repo && isUntracked(store.repo, path);
    return `Wrote ${shownPath(store, path)}${isNew ? " (new to git: commit it with the work)" : ""}.`;
  }

  /** Deletes threads, children before their parents. */
  remove(doomed: readonly Thread[]): void {
    this.#prepare();
    const { store, threads, catalog } = this.scope;
    const ids = doomed.map(({ id }) => id);
    for (const id of ids) this.#keep(id);
    catalog.across(ids, () => ids.toReversed().forEach((id) => removeStored(store, threads.pathOf(id))));
  }

  #keep(id: string): void {
    const { store, threads, project } = this.scope;
    const text = readRaw(store, threads.pathOf(id));
    if (text !== undefined) keepVersion(store, project.id, id, text);
  }

  #prepare(): void {
    if (this.#isPrepared) return;
    const { store, threads, project } = this.scope;
    if (project.damage) throw new Problem(`${project.damage.message} Nothing was changed.`, project.damage.hint);
    ensureIgnores(store);
    const upgrade = migrate(threads);
    if (upgrade) this.remarks.push(upgrade);
    this.#isPrepared = true;
  }
}

/** Runs an operation that may write, and adds the writer's remarks to its reply. */
export async function writing(caller: Caller, operation: (writer: Writer, scope: Scope) => string): Promise<string> {
  const author = await authorOf(requireStore(caller));
  // Found again, because the branch may have changed during the wait.
  return inStore(requireStore(caller), caller, (scope) => {
    const writer = new Writer(scope, author);
    const reply = operation(writer, scope);
    expireHourly(scope.store);
    return joinLines(...writer.remarks, reply);
  }, { access: "write" });
}

/** Refuses a summary that would make its file unreadable, or too big. One that is too big already may shrink. */
export function checkSummary(thread: Thread, before?: Thread): void {
  const text = renderSummary(thread.summary);
  if (text.length > renderSummary(before?.summary ?? []).length) checkSize(text, `The summary of ${thread.id}`);
  checkMarkers(text);
}

export function checkMarkers(text: string): void {
  if (!conflictLine(text)) return;
  throw new Problem("The text has a git conflict marker, so nothing was saved.", "Remove it, or quote it inline.");
}
