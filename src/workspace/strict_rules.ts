import { readCheck } from "../model/check.ts";
import { type Document, wordingIn } from "../model/document.ts";
import { isLive } from "../model/view.ts";
import type { Session } from "../session/session.ts";
import { Problem } from "../util/problem.ts";
import { excerpt } from "../util/text.ts";
import type { Workspace } from "./workspace.ts";

/** Runs a write, which fails if it is an agent's and ends or weakens a strict rule in whatever way. */
export function keepingStrictRules<T>(workspace: Workspace, session: Session, write: () => T): T {
  if (session.caller.isUser || workspace.project.damage) return write();
  const thread = workspace.activeIn(session);
  const strict = workspace.view(thread).items.filter((item) =>
    isLive(item) && item.thread.status !== "abandoned" && isStrict(item.document)
  );
  const result = write();
  for (const { document } of strict) {
    const copies = workspace.view(thread).withKey(document.key);
    // A rule for one task ends with that task.
    const isKept = copies.some((item) =>
      (isLive(item) || (item.state === "expired" && document.details.threadOnly)) &&
      item.thread.status !== "abandoned" && reachOf(item.document) === reachOf(document)
    );
    if (isKept) continue;
    throw new Problem(
      `"${excerpt(wordingIn(document), 60)}" is strict, so only the user can end or change it. Nothing was changed.`,
      `They can type tm:retract ${document.id}.`,
    );
  }
  return result;
}

function isStrict({ details }: Document): boolean {
  const check = details.check !== undefined && readCheck(details.check);
  return typeof check === "object" && check.strict === true;
}

function reachOf({ details: { check, paths = [], until, threadOnly = false } }: Document): string {
  return JSON.stringify([readCheck(check), paths, until, threadOnly]);
}
