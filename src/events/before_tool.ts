import { dirname } from "pathe";
import { isWatched, recordDeeds } from "../checks/commits.ts";
import { judge } from "../checks/judge.ts";
import type { Rule } from "../checks/rules.ts";
import { verdictOn } from "../checks/verdict.ts";
import { type Caller, directoriesOf, parentOf } from "../session/caller.ts";
import type { Session } from "../session/session.ts";
import type { PrivateFolder, Store } from "../store/locate.ts";
import { cacheOnlyRecords } from "../store/records.ts";
import { pathFrom } from "../util/paths.ts";
import { type Opener, storeOf, withProject } from "../workspace/access.ts";
import type { Overview } from "../workspace/overview.ts";
import type { BeforeToolEvent, Reply } from "./event.ts";

/** The rules that hold for a caller, and where its stops are recorded. */
export interface Guarded {
  store: Store;
  folder: PrivateFolder;
  rules: readonly Rule[];
  session: Session;
}

export interface GuardAccess<O extends Overview> {
  Open: Opener<O>;
  rulesIn(project: O, session: Session): readonly Rule[];
  /** The user's own rules, where there is no project. */
  ownRules(caller: Caller): Guarded | undefined;
}

/** Stops a call that would break a rule. It takes no lock, so that it never keeps a tool waiting. */
export async function onBeforeTool<O extends Overview>(
  access: GuardAccess<O>,
  caller: Caller,
  event: BeforeToolEvent,
): Promise<Reply> {
  if (!caller.options?.checks || !caller.session) return {};
  const cwd = directoriesOf(caller)[0]!;
  const guarded = guardedFor(access, caller, event.edits?.[0] && dirname(pathFrom(cwd, event.edits[0].file)));
  if (!guarded?.rules.length) return {};
  const { store, folder, rules, session } = guarded;
  const { breaches, edited } = await judge(store, cwd, rules, event);
  const verdict = breaches.length
    ? verdictOn(folder, { caller, isAttended: session.isAttended }, event.call ?? "", breaches)
    : {};
  const watched = verdict.refusal ? [] : edited.filter((file) => rules.some((rule) => isWatched(rule, file)));
  if (folder === store) recordDeeds(store, watched.map((edited) => ({ edited, ran: "", at: session.now })));
  return verdict;
}

/** A conversation that started above a repository has its rules too, for the files in it. */
function guardedFor<O extends Overview>(
  access: GuardAccess<O>,
  caller: Caller,
  fileFolder?: string,
): Guarded | undefined {
  const own = storeOf(caller) ?? (fileFolder ? storeOf({ homes: [fileFolder] }) : undefined);
  if (!own) return access.ownRules(caller);
  // A subagent has its parent's thread, and may have a worktree of its own.
  const store = (caller.subagent && storeOf(parentOf(caller))) || own;
  return withProject(access.Open, cacheOnlyRecords(store), parentOf(caller), (project, session) => {
    return { store: own, folder: own, rules: access.rulesIn(project, session), session };
  });
}
