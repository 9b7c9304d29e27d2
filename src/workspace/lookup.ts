import { closest } from "fastest-levenshtein";
import { idFrom, isId } from "../model/ids.ts";
import { isOpen, ROOT, type Thread, type ThreadFacts } from "../model/thread.ts";
import type { Session } from "../session/session.ts";
import { Problem, refusalFor } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import type { Workspace } from "./workspace.ts";

/** The thread that a caller names, or without a name the active one. It may be damaged. */
export function threadNamed(workspace: Workspace, session: Session, name: string | undefined): Thread {
  if (name === undefined) return workspace.threadOf(session);
  const { threads } = workspace;
  return threads.find(idFrom(name)) ?? unknown("thread", name, threads.ids(), "`thread_list` shows them all.");
}

/** As `threadNamed`, for a reader. */
export function factsNamed(workspace: Workspace, session: Session, name: string | undefined): ThreadFacts {
  const id = name === undefined ? session.state.thread : threadNamed(workspace, session, name).id;
  return workspace.catalog.find(id) ?? workspace.catalog.root;
}

/** As `threadNamed`, for a thread that is about to be changed. */
export function soundThread(workspace: Workspace, session: Session, name: string | undefined): Thread {
  const thread = threadNamed(workspace, session, name);
  const { damage } = thread;
  if (damage) throw refusalFor(damage);
  return thread;
}

export function unknown(kind: string, name: string, known: string[], hint: string): never {
  const wanted = idFrom(name).slice(0, 200);
  const candidates = known.filter((id) => id.includes(wanted));
  const nearest = known.length ? `Did you mean "${closest(wanted, candidates.length ? candidates : known)}"? ` : "";
  const rule = isId(wanted) ? "" : " An id has only a-z, 0-9 and hyphens.";
  throw new Problem(`There is no ${kind} "${excerpt(name)}".${rule}`, nearest + hint);
}

/** The thread itself, or its nearest ancestor that is still open. */
export function nearestOpen({ threads, catalog }: Workspace, { id }: { id: string }): Thread {
  return threads.find(catalog.chainOf(id).findLast(isOpen)?.id ?? ROOT)!;
}
