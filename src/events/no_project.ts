// Whether a hook has anything to say where there is no project. Saying it takes much more code, in `outside_projects.ts`.
import { dirname } from "pathe";
import { PERSONAL_LEAD } from "../context/guidance.ts";
import { type Caller, directoriesOf } from "../session/caller.ts";
import { findStore, type Store } from "../store/locate.ts";
import { hasPersonalStore } from "../store/personal/folder.ts";
import { projectIds } from "../store/projects.ts";
import { distinctBy } from "../util/lists.ts";
import { canonical, isOnOtherShare, isWithin, pathFrom } from "../util/paths.ts";
import { NotStored } from "../workspace/overview.ts";
import type { AgentEvent, Reply } from "./event.ts";

/** For an entry that has only what is stored. */
export function leaveToOthers(caller: Caller, event: AgentEvent): Reply {
  if (isOwedPersonal(caller, event) || storesTouched(caller, event).length) throw new NotStored();
  return {};
}

/** Nothing is recorded here, so where a host may drop a start's context, its transcript tells at each prompt. */
export function isOwedPersonal({ host, transcript = "" }: Caller, event: AgentEvent): boolean {
  const stillHas = host.transcript?.stillHas;
  if (stillHas) return event.kind === "prompt" && hasPersonalStore() && !stillHas(transcript, PERSONAL_LEAD);
  if (event.kind === "prompt") {
    return host.transcript?.wasCompactedSincePrompt !== undefined && hasPersonalStore() &&
      host.transcript.wasCompactedSincePrompt(transcript);
  }
  const isStart = event.kind === "subagentStart" || (event.kind === "start" && (event.part ?? 1) === 1);
  return isStart && hasPersonalStore();
}

/** The stores, below the folder that the agent was started in, of the files that a tool has touched. */
export function storesTouched(caller: Caller, event: AgentEvent): Store[] {
  if (event.kind !== "toolUsed") return [];
  const top = canonical(directoriesOf(caller)[0] ?? ".");
  const folders = [...event.edited ?? [], ...event.read ?? []].map((file) => dirname(pathFrom(top, file)))
    .filter((folder) => !isOnOtherShare(top, folder) && isWithin(top, canonical(folder)));
  const stores = [...new Set(folders)].flatMap((folder) => findStore([folder]) ?? []);
  return distinctBy(stores, ({ dir }) => dir).filter((store) => projectIds(store).length);
}
