import type { PersonalAudience } from "../../model/audience.ts";
import { ROOT } from "../../model/thread.ts";
import type { Caller } from "../../session/caller.ts";
import { hasPersonalStore, personalStore } from "../../store/personal/folder.ts";
import { findRepository, knownRepositories } from "../../store/personal/repositories.ts";
import { Problem } from "../../util/problem.ts";
import { inMemory } from "../../workspace/open.ts";
import { marksHere } from "../../workspace/personal.ts";

/** The caller as one that works on the personal store, and the thread there that is for an audience. */
export function inOwnMemory(caller: Caller, audience: PersonalAudience): { caller: Caller; thread: string } {
  const nothing = new Problem(`Nothing has been saved for ${audience}${audience === "me" ? " here" : ""}.`);
  if (!hasPersonalStore()) throw nothing;
  const store = personalStore();
  const thread = audience === "me"
    ? inMemory(caller, (workspace) => findRepository(knownRepositories(store), marksHere(workspace))?.thread)
    : ROOT;
  if (!thread) throw nothing;
  return { caller: { ...caller, store }, thread };
}
