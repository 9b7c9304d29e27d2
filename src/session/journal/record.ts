import { digest } from "../../util/text.ts";
import type { Session } from "../session.ts";
import { appendEntry, type NewEntry } from "./entries.ts";

const REMEMBERED_ENTRIES = 12;
const MAX_TASKS = 8;

/** Journals each once for each `id` of the host's. With no id, only an immediate repeat is taken for the same. */
export function journal(session: Session, entries: readonly NewEntry[], id = ""): void {
  const { draft: state } = session;
  for (const what of session.options.journal ? entries : []) {
    const name = digest(id + JSON.stringify(what));
    if (state.journalled.slice(id ? 0 : -1).includes(name)) continue;
    state.journalled = [...state.journalled, name].slice(-REMEMBERED_ENTRIES);
    state.work.at = session.now;
    state.hasWords ||= what.kind === "prompt" || what.kind === "said";
    if (what.kind === "task") {
      const others = state.tasks.filter(({ task }) => task !== what.task);
      state.tasks = [...others, { task: what.task, text: what.text }].slice(-MAX_TASKS);
    }
    appendEntry(session.store, state.id, state.work.thread, what, session.now);
  }
}

export function endTasks(session: Session, hasEnded: (task: string) => boolean): void {
  session.draft.tasks = session.draft.tasks.filter(({ task }) => !hasEnded(task));
}
